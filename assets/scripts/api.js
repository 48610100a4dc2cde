// Calls the API with the page's key. A refusal is thrown, in words fit to show.
hw.api = async (method, route, body) => {
  const address = route.startsWith("/") ? `/api${route}` : `/api/campaigns/${hw.code}/${route}`;
  const headers = hw.key() ? { Authorization: `Bearer ${hw.key()}` } : {};
  const answer = await fetch(address, { method, headers, body }).catch(() => {
    throw new Error("The server could not be reached, or the file is far too large.");
  });
  if (answer.ok) return answer;
  const refusal = await answer.json().catch(() => null);
  throw Object.assign(new Error(refusal?.message ?? "The server could not do that."), { answer: refusal });
};
