// Numbers and lists in words.

export const percent = (share) => `${Math.round(share * 100)}%`;

export const counted = (count, unit) =>
  `${count.toLocaleString("en")} ${unit}${count === 1 ? "" : "s"}`;

export function listed(names, limit = Infinity) {
  const more = names.length - limit;
  return more > 1 ? `${names.slice(0, limit).join(", ")} and ${more} more` : names.join(", ");
}
