// Sends a question to the server of `knight play`. The static site has its own version of this file.

/**
 * @param {string} question as JSON
 * @param {(progress: { nodes?: number, loading?: string }) => void} onProgress
 * @param {AbortSignal} [signal] stops the search
 * @returns {Promise<any>} the answer
 */
export async function send(question, onProgress, signal) {
  const response = await fetch("answer", { method: "POST", body: question, signal }).catch(
    () => null,
  );
  const reader = response?.body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let unfinished = ""; ;) {
    const chunk = await reader?.read().catch(() => null);
    if (!chunk?.value)
      throw new Error("The solver does not answer. Is “knight play” still running?");
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const reply of lines.map((line) => JSON.parse(line))) {
      if (!reply.progress) return reply;
      onProgress(reply.progress);
    }
  }
}
