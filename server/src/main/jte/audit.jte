@import dev.doorbuster.*
@param Visit v
@param Campaign c
@param Audit audit = null
@template.campaignLayout(v = v, c = c, tab = "audit", content = @`
  @if(audit != null)
    <div id="verdict" class="notice ${audit.balanced() ? "good" : "bad"}" role="status">
      <strong>${v.t(audit.balanced() ? "audit.balanced" : "audit.unbalanced")}</strong>
      @if(!audit.balanced())
        <ul lang="en">@for(String violation : audit.violations())<li>${violation}</li>@endfor</ul>
      @endif
    </div>
    @if(!audit.unchecked().isEmpty())
      <div id="unchecked" class="notice warn"><strong>${v.t("audit.unchecked")}</strong><ul lang="en">@for(String line : audit.unchecked())<li>${line}</li>@endfor</ul></div>
    @endif
  @endif
  <section class="card">
    <header>
      <div><h2>${v.t("tab.audit")}</h2><p class="muted">${v.t("audit.about")}</p></div>
      <a id="run" class="button primary" href="${v.path}?run">${v.t("audit.run")}</a>
    </header>
    @if(audit != null)
      <table class="cards">
        <thead><tr><th>${v.t("field.name")}</th><th class="n">${v.t("stock.available")}</th><th class="n">${v.t("stock.held")}</th><th class="n">${v.t("stock.sold")}</th><th class="n">${v.t("field.stock")}</th></tr></thead>
        <tbody>
          @for(Item item : ListPage.of(audit.items(), 1).rows())
            <tr>
              <th scope="row">${Formats.name(item)}<small><code>${item.id()}</code></small></th>
              <td class="n" data-label="${v.t("stock.available")}">${Formats.number(item.available())}</td>
              <td class="n" data-label="${v.t("stock.held")}">${Formats.number(item.held())}</td>
              <td class="n" data-label="${v.t("stock.sold")}">${Formats.number(item.sold())}</td>
              <td class="n" data-label="${v.t("field.stock")}">${Formats.number(item.stock())}</td>
            </tr>
          @endfor
        </tbody>
      </table>
      @if(audit.items().size() > ListPage.ROWS_MAX)
        <p class="foot">${v.t("audit.more", ListPage.ROWS_MAX, audit.items().size())}</p>
      @endif
    @endif
  </section>
`)
