/** Kanju as a USI engine in a worker, by ShogiHome's `shogihome-wasm-engine/1`. */
export interface UsiEngine {
  postMessage(line: string): void;
  addMessageListener(listener: (line: string) => void): void;
  removeMessageListener(listener: (line: string) => void): void;
  terminate(): void;
}

export default function createEngine(options?: {
  /** Where `kanju.wasm` is. */
  locateFile?: (path: string) => string;
  /** Hears why a search failed. */
  printErr?: (line: string) => void;
}): Promise<UsiEngine>;
