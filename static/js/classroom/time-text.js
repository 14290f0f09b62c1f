// Whole seconds as a clock shows them: 0:07, or 1:02:03.
export function asTime(seconds) {
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  return parts.slice(parts[0] ? 0 : 1).map((part, index) => String(part).padStart(index ? 2 : 1, "0")).join(":");
}
