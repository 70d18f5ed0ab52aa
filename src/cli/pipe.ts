export { servePipe as default } from "../node/pipe/serve.ts";
