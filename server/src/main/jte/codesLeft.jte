@import dev.doorbuster.Item
@param Visit v
@param Item item
@template.bar(v = v, stock = StockCounts.of(item))
<p class="muted">${v.t("codes.left", item.stock() - item.sold(), item.held(), item.sold())}</p>
