// The bundler injects this file into every entry point and lazily loaded module, so these small modules form one chunk. As separate
// chunks, each would cost a request whose headers are larger than its body.
import "./shell/shell";
import "./live/links";
import "./live/outbox";
import "./shell/api";
import "./shell/dialog";
import "./shell/min-height";
import "./shell/reactive";
import "./shell/seats";
import "./shell/text";
import "./table/canvas";
import "./table/names";
import "./table/stroke-description";
import "./table/palette";
import "./table/prediction";
import "./table/track";
import "./table/vec";
