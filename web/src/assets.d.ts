// The bundler combines imported style sheets into one file for each page.
declare module "*.css";
