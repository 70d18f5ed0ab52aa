import { defineConfig } from "vite";

export default defineConfig({
  // Relative paths let it work from any folder of any host.
  base: "./",
  logLevel: "error",
  worker: { format: "es" },
  build: {
    outDir: "../dist/lab",
    emptyOutDir: true,
    target: "es2023",
    assetsInlineLimit: 0,
    reportCompressedSize: false,
  },
});
