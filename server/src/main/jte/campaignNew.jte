@param Visit v
!{boolean draw = v.form().text("kind").equals("draw");}
!{String title = v.t(draw ? "new.draw" : "new.sale");}
@template.layout(v = v, title = title, section = "campaigns", content = @`
  <header class="head"><div><h1>${title}</h1><p class="muted">${v.t(draw ? "new.draw.about" : "new.sale.about")}</p></div></header>
  @template.form(v = v, submit = v.t("action.create"), back = "/", narrow = false, content = @`
    @template.hidden(v = v, name = "kind")
    <div class="grid">
      @template.field(v = v, name = "name", label = v.t("field.name"), autofocus = true)
      @template.field(v = v, name = "id", label = v.t("field.id"), hint = v.t("field.id.hint"), required = true)
    </div>
    <fieldset>
      <legend>${v.t(draw ? "prizes" : "items")}</legend>
      @if(v.form().has("itemsFrom"))
        @template.hidden(v = v, name = "itemsFrom")
        <p class="muted">${v.t("new.itemsFrom", v.form().text("itemsFrom"))}</p>
        @if(v.form().has("itemTimes"))
          <div class="grid">@template.field(v = v, name = "itemTimes", label = v.t("field.itemTimes"), options = v.options("itemTimes", Copies.Times.values()))</div>
        @endif
      @else
        <p class="muted">${v.t("new.items")}</p>
        <div class="rows" data-rows-max="${ItemFields.ROWS_MAX}">
          @for(int row = 0; row < Math.max(1, v.form().rows("item", "id")); row++)
            <div class="row">@template.itemFields(v = v, prefix = "item" + row + ".", draw = draw)@template.removeRow(v = v)</div>
          @endfor
        </div>
        <button id="add-row" type="button" class="button add-row">@template.icon(name = "plus")${v.t("action.addRow")}</button>
      @endif
    </fieldset>
    @template.settingsFields(v = v, draw = draw)
    <div class="grid">@template.choiceField(v = v, name = "test", key = "test", other = "true", hint = v.t("field.test.hint"))</div>
  `)
`)
