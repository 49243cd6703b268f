// Pyodide refuses a classic worker, in which it could not import its files. Ours are bundled, and a page that is
// opened from a disk can start no other kind.
Object.assign(globalThis, {
  importScripts() {
    throw new TypeError("this worker imports no scripts");
  },
});
