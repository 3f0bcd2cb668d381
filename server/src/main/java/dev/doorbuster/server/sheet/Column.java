package dev.doorbuster.server.sheet;

/** The columns of an import, and the titles that people give them. */
public enum Column {
  ID(
      "id",
      "id sku skuid code itemid itemcode itemno itemnumber productid productcode prizeid"
          + " 编号 编码 货号 商品编号 商品编码 商品id 奖品编号 奖品id",
      "variantsku productsku sellersku artikelnummer artikelnr artnr référence référenceproduit"
          + " código referencia codice артикул sku编码 sku编号 商家编码 奖品编码 編號 編碼 貨號 商品編號"
          + " 獎品編號 商品コード 品番 상품코드"),
  NAME(
      "name",
      "name title itemname productname prizename 名称 品名 商品名 商品名称 奖品名称",
      "bezeichnung artikelname produktname nom désignation nombre nome naam название наименование"
          + " 商品标题 名稱 商品名稱 獎品名稱 상품명"),
  STOCK(
      "stock",
      "stock qty quantity inventory units count stockqty stockquantity 库存 数量 库存数量 总库存",
      "variantinventoryqty inventoryqty inventoryquantity stockonhand onhand bestand lagerbestand"
          + " menge anzahl quantité cantidad existencias quantità quantidade estoque voorraad"
          + " количество остаток 秒杀库存 活动库存 商品库存 奖品库存 奖品数量 商品数量 库存量 库存数"
          + " 庫存 數量 庫存數量 獎品數量 在庫 在庫数 재고 수량"),
  USER_LIMIT(
      "userLimit",
      "userlimit limit peruser limitperuser peruserlimit maxperuser maxpercustomer"
          + " limitpercustomer purchaselimit 限购 限购数 限购数量 每人限购 每人限领 限领",
      "limitperperson maxperperson höchstmenge maximalmenge maxprokunde limite límite лимит"
          + " 每人限量 每人限购数量 每人上限 限購 限購數量 每人限購 購入制限"),
  PROBABILITY(
      "probability",
      "probability prob odds chance winrate 概率 几率 机率 中奖率 中奖概率",
      "winprobability winchance wahrscheinlichkeit gewinnwahrscheinlichkeit gewinnchance"
          + " probabilité probabilidad probabilità probabilidade вероятность 中奖比例 中奖几率"
          + " 中奖机率 機率 中獎率 中獎機率 確率 当選確率 확률"),
  TAGS("tags", "tags tag 标签", "標籤"),
  STARTS_AT("startsAt", "startsat starttime 开始时间", "start starts beginn startzeit 开抢时间 開始時間"),
  ENDS_AT("endsAt", "endsat endtime 结束时间", "end ends ende endzeit 截止时间 結束時間"),
  USER("user", "user", "userid customer customerid buyer buyerid 用户 用户id 用户编号 买家"),
  ITEM("item", "item", "itemid sku skuid productid 商品编号 商品id 货号"),
  KEY("key", "key", "idempotencykey order orderid orderno ordernumber 订单号 订单编号"),
  QUANTITY("quantity", "quantity", "qty units menge anzahl 数量 购买数量"),
  STATE("state", "state", "status orderstatus 状态 订单状态"),
  REFUNDED("refunded", "refunded", "refundedquantity 退货数量"),
  REFERENCE("reference", "reference", "ref"),
  CREATED_AT("createdAt", "createdat", "created 下单时间 创建时间"),
  EXPIRES_AT("expiresAt", "expiresat", "expires 过期时间");

  private final String field;
  private final String titles;
  private final String otherTitles;

  Column(String field, String titles, String otherTitles) {
    this.field = field;
    this.titles = " " + titles + " ";
    this.otherTitles = " " + otherTitles + " ";
  }

  /** Returns the field that the column fills, as the API names it. */
  public String field() {
    return field;
  }

  /** Returns the name of the option that says which column this is. */
  public String option() {
    return field + "Column";
  }

  /** Returns the name used in messages. */
  String label() {
    return labelOf(field);
  }

  static String labelOf(String field) {
    return field.equals("userLimit") ? "user limit" : field;
  }

  boolean hasTitle(Cell title) {
    return titles.contains(" " + title.key() + " ");
  }

  /**
   * Tells whether this is one of the titles that count only when none of the usual ones is there.
   */
  boolean hasOtherTitle(Cell title) {
    return otherTitles.contains(" " + title.key() + " ");
  }
}
