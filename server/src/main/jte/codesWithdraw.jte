@import dev.doorbuster.*
@import java.util.List
@param Visit v
@param Campaign c
@param Item item
@param List<String> taken = null
@param int asked = 0
!{String back = Links.item(c.id(), item.id()) + "/codes";}
@template.campaignLayout(v = v, c = c, tab = "", content = @`
  @if(taken != null)
    <section class="card form narrow">
      <h2>${v.t("codes.withdraw")}</h2>
      <p id="withdrawn" class="notice ${taken.size() < asked ? "warn" : "good"}">${v.t("codes.withdrawn", taken.size(), asked)}</p>
      @template.codeList(codes = taken)
      <div class="submit"><a class="button" href="${back}">${v.t("action.back")}</a></div>
    </section>
  @else
    @template.form(v = v, submit = v.t("codes.withdraw"), back = back, danger = true, content = @`
      <h2>${v.t("codes.title", Formats.name(item))}</h2>
      <div>@template.codesLeft(v = v, item = item)</div>
      <p class="muted">${v.t("codes.withdraw.about")}</p>
      @template.hidden(v = v, name = "key")
      @template.field(v = v, name = "count", mode = "numeric", label = v.t("codes.count"), autofocus = true)
      <div class="field">
        <label for="field-codes">${v.t("codes.named")}</label>
        <textarea id="field-codes" name="codes" rows="5" spellcheck="false">${v.form().text("codes")}</textarea>
      </div>
      @template.reasonField(v = v, required = true)
    `)
  @endif
`)
