@import dev.doorbuster.Campaign
@import dev.doorbuster.server.sheet.*
@import java.util.Comparator
@param Visit v
@param Campaign c
@param StockImport file = null
@param String seen = null
@param Problem problem = null
@template.campaignLayout(v = v, c = c, tab = "", content = @`
  <section class="card form">
    <h2>${v.t("import.stock.title")}</h2>
    <p class="muted">${v.t("import.stock.about")}</p>
    @template.upload(v = v, bytesMax = ItemImport.BYTES_MAX)
  </section>
  <div id="preview" aria-live="polite">
    @template.problem(problem = problem)
    @if(file != null)
      !{boolean good = file.findings.guessesSuffice();}
      @template.reading(v = v, controls = new ImportControls(v, c, file, StockImport.COLUMNS), commit = good && !file.changes().isEmpty() ? v.t("import.stock.commit") : null, preview = !good ? null : @`
        !{int skipped = file.count(FileReading.PassedOver.NO_STOCK);}
        !{var shown = file.changes().stream().sorted(Comparator.comparing(change -> change.shortfall() == 0)).limit(1_000).toList();}
        <header>
          <div>
            <h2>${v.t("import.preview")}</h2>
            <p id="summary" class="muted">
              ${v.t("import.stock.summary", file.changes().size(), file.unchanged(), c.items().size() - file.changes().size() - file.unchanged())}
              @if(skipped > 0)${v.t("import.skipped", skipped)}@endif
              @if(!file.unknown().isEmpty())${v.t("import.stock.unknown", v.some(file.unknown()))}@endif
            </p>
          </div>
        </header>
        <input type="hidden" name="seen" value="${seen}">
        @if(!shown.isEmpty())
          <table class="cards">
            <thead><tr>
              <th>${v.t("field.name")}</th><th class="n">${v.t("import.row")}</th><th class="n">${v.t("field.stock")}</th><th class="n">${v.t("import.stock.free")}</th>
            </tr></thead>
            <tbody>
              @for(StockImport.Change change : shown)
                !{var item = change.item();}
                !{long taken = item.held() + item.sold();}
                <tr>
                  <th scope="row">${Formats.name(item)}<small><code>${item.id()}</code></small>
                    @if(change.shortfall() > 0)<small class="error">${v.t("import.stock.shortfall", change.shortfall())}</small>@endif
                  </th>
                  <td class="n" data-label="${v.t("import.row")}">${change.row()}</td>
                  <td class="n stock-change" data-label="${v.t("field.stock")}">${Formats.number(item.stock())} → ${Formats.number(change.stock())}</td>
                  <td class="n" data-label="${v.t("import.stock.free")}">${Formats.number(item.stock() - taken)} → ${Formats.number(change.stock() - taken)}</td>
                </tr>
              @endfor
              @template.omitted(v = v, count = file.changes().size() - shown.size(), columns = 4)
            </tbody>
          </table>
        @endif
      `)
    @endif
  </div>
`)
