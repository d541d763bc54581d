// Nothing here is for optate: it only stops Next.js from looking for a newer version of itself.
export default { experimental: { agentUpgrade: false } };
