// The part of Node's API that this extension uses.

declare const process: { pid: number; env: Record<string, string | undefined> };

declare module "node:child_process" {
  interface ChildProcess {
    stdin: {
      write(text: string): void;
      end(): void;
      on(event: "error", listener: () => void): void;
    };
    stdout: object;
    stderr: object;
    on(event: "error", listener: (error: Error & { code?: string }) => void): void;
    on(event: "close", listener: (status: number | null, signal: string | null) => void): void;
    kill(): void;
  }

  function spawn(
    path: string,
    args: string[],
    options: { env: typeof process.env; cwd: string },
  ): ChildProcess;
}

declare module "node:crypto" {
  function randomUUID(): string;
  function createHash(algorithm: "sha256"): { update(text: string): { digest(): Uint8Array } };
}

declare const __dirname: string;

declare module "node:fs" {
  function existsSync(path: string): boolean;
}

declare module "node:fs/promises" {
  function readFile(path: string, encoding: "base64"): Promise<string>;
}

declare module "node:os" {
  function homedir(): string;
}

declare module "node:path" {
  function basename(path: string): string;
  function join(...parts: string[]): string;
}

declare module "node:readline" {
  function createInterface(options: { input: object }): {
    on(event: "line", listener: (line: string) => void): void;
  };
}
