/** Made by `scripts/shelf-pictures.ts`: the address of a picture of each bundled game, by its id. */
declare module "virtual:shelf-pictures" {
  const pictures: Record<string, string>;
  export default pictures;
}
