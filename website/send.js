// Sends a question to worker.js. On the static site, this file replaces the page's own send.js.

const worker = new Worker("worker.js", { type: "module" });
const broken = new Promise((resolve) => {
  worker.onerror = () => resolve({ error: "The solver could not be loaded. Reload the page." });
});

/**
 * @param {string} question as JSON
 * @param {(progress: { nodes?: number, loading?: string }) => void} onProgress
 * @param {AbortSignal} [signal] stops the search
 * @returns {Promise<any>} the answer
 */
export function send(question, onProgress, signal) {
  // A busy worker reads no messages, and shared memory needs headers that many hosts cannot send.
  // But the worker can open an address. So its search goes on only while this address exists.
  const lease = URL.createObjectURL(new Blob());
  const endLease = () => URL.revokeObjectURL(lease);
  signal?.addEventListener("abort", endLease);

  const { port1: replies, port2: workersEnd } = new MessageChannel();
  worker.postMessage({ question, lease }, [workersEnd]);
  const answered = new Promise((resolve) => {
    replies.onmessage = ({ data }) => {
      const reply = JSON.parse(data);
      if (!reply.progress) resolve(reply);
      else if (!signal?.aborted) onProgress(reply.progress);
    };
  });
  return Promise.race([answered, broken]).finally(() => {
    endLease();
    replies.close();
  });
}
