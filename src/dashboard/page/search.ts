/** Without case and accents, so that "creer" finds "Créer" and "istanbul" finds "İstanbul". */
const folded = (text: string) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("ı", "i");

/** The items whose text has every word that was typed. */
export function matching<Item>(items: Item[], typed: string, textOf: (item: Item) => string): Item[] {
  const words = folded(typed).match(/\S+/g) ?? [];
  return items.filter((item) => {
    const text = folded(textOf(item));
    return words.every((word) => text.includes(word));
  });
}
