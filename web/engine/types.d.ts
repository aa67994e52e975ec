// What passes between the module and its scripts; see web/binding.

interface Message {
  result?: any;
  failure?: string;
  /** Why the module cannot read a call. */
  refusal?: string;
  say?: string;
  receipt?: { owed?: string; key?: string; quit?: boolean };
}

interface Runner {
  send(call: object): void;
  end(): void;
}

interface UsiEngine {
  postMessage(line: string): void;
  addMessageListener(listener: (line: string) => void): void;
  removeMessageListener(listener: (line: string) => void): void;
  terminate(): void;
}
