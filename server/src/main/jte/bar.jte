@param Visit v
@param StockCounts stock
<svg class="bar" viewBox="0 0 100 1" preserveAspectRatio="none" role="img" aria-label="${v.t("stock.summary", stock.sold(), stock.held(), stock.available())}">
  <rect class="held" height="1" width="${Formats.width(stock.sold() + stock.held(), stock.total())}"></rect>
  <rect class="sold" height="1" width="${Formats.width(stock.sold(), stock.total())}"></rect>
</svg>
