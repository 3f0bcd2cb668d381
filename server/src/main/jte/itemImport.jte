@import dev.doorbuster.*
@import dev.doorbuster.server.sheet.*
@import java.util.Set
@param Visit v
@param Campaign c
@param ItemImport file = null
@param Set<ItemSpec> added = null
@param Problem problem = null
!{boolean draw = c.settings().kind() == Kind.DRAW;}
!{int columns = draw ? 6 : 5;}
!{var zone = c.settings().timeZone();}
@template.campaignLayout(v = v, c = c, tab = "", content = @`
  <section class="card form">
    <h2>${v.t("import.title")}</h2>
    <p class="muted">${v.t(draw ? "import.about.draw" : "import.about.sale")} <a id="sample" href="${Links.with("/console/sample.csv", "kind", Formats.word(c.settings().kind()))}">${v.t("import.sample")}</a></p>
    @template.upload(v = v, bytesMax = ItemImport.BYTES_MAX)
  </section>
  <div id="preview" aria-live="polite">
    @template.problem(problem = problem)
    @if(file != null)
      @template.reading(v = v, controls = new ImportControls(v, c, file, ItemImport.COLUMNS), commit = added == null || added.isEmpty() ? null : v.t("import.commit"), preview = added == null ? null : @`
        !{int skipped = file.count(FileReading.PassedOver.NO_STOCK);}
        <header>
          <div>
            <h2>${v.t("import.preview")}</h2>
            <p class="muted">
              ${v.t("import.summary", added.size(), added.stream().mapToLong(ItemSpec::stock).sum(), file.items().size() - added.size(), file.items().size())}
              @if(skipped > 0)${v.t("import.skipped", skipped)}@endif
            </p>
          </div>
        </header>
        <table class="cards">
          <thead><tr>
            <th>${v.t("field.name")}</th><th class="n">${v.t("import.row")}</th><th class="n">${v.t("field.stock")}</th><th class="n">${v.t("field.userLimit")}</th>
            @if(draw)<th class="n">${v.t("odds.set")}</th>@endif
            <td></td>
          </tr></thead>
          <tbody>
            @for(var row : file.shown())
              @template.omitted(v = v, count = row.omittedBefore(), columns = columns)
              !{ItemSpec item = row.value();}
              @if(item == null)
                @template.passedOver(v = v, row = row, columns = columns)
              @else
                <tr>
                  <th scope="row">${item.name()}<small><code>${item.id()}</code>@for(String tag : item.tags()) · #${tag}@endfor</small>
                    @if(item.startsAt() != null || item.endsAt() != null)<small>${Formats.time(item.startsAt(), zone)} – ${Formats.time(item.endsAt(), zone)}</small>@endif
                    @if(item.release() != null)<small>${v.t("import.release", item.release().units(), v.length(item.release().every()), Formats.time(item.release().from(), zone))}</small>@endif
                  </th>
                  <td class="n" data-label="${v.t("import.row")}">${row.row()}</td>
                  <td class="n" data-label="${v.t("field.stock")}">${Formats.number(item.stock())}</td>
                  <td class="n" data-label="${v.t("field.userLimit")}">${Formats.number(item.userLimit())}</td>
                  @if(draw)<td class="n" data-label="${v.t("odds.set")}">${Formats.percent(item.probability())}</td>@endif
                  <td class="links">@if(added.contains(item))<span class="state open">${v.t("import.new")}</span>@else<span class="state">${v.t("import.same")}</span>@endif</td>
                </tr>
              @endif
            @endfor
          </tbody>
        </table>
      `)
    @endif
  </div>
`)
