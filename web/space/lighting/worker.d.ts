// The bundler gives a Worker's whole code as text, so that a page of one file can start it too.
declare module "*.worker?code" {
  const code: string;
  export default code;
}
