import "../../shell/shell";
