class Basket {
  items: string[] = [];

  add(item: string): void {
    if (item.length == 0) throw new Error("an item needs a name");
    this.items.push(item);
  }
}

// AssemblyScript has no closures, so what tests share is a top-level variable.
let basket = new Basket();

describe("Basket", () => {
  beforeEach(() => {
    basket = new Basket();
    basket.add("pear");
  });

  it("counts its items", () => {
    expect(basket.items.length).toBe(1);
  });

  it("keeps them in order", () => {
    basket.add("fig");
    expect(basket.items).toStrictEqual(["pear", "fig"]);
  });

  it("can be searched", () => {
    expect(basket.items).toContain("pear");
  });

  it("starts afresh for each test", () => {
    expect(basket.items).not.toContain("fig");
  });

  it("says why it refuses an item", () => {
    expect(() => {
      basket.add("");
    }).toThrowWith("needs a name");
  });

  throws("has no second item", () => {
    basket.items[1];
  });
});
