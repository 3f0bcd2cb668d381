@import dev.doorbuster.Campaign
@import dev.doorbuster.Kind
@import dev.doorbuster.server.sheet.*
@param Visit v
@param Campaign c
@param ItemImport file = null
@param ImportPages.Preview preview = null
@param Problem problem = null
!{boolean draw = c.settings().kind() == Kind.DRAW;}
@template.campaignLayout(v = v, c = c, tab = "", content = @`
  <section class="card form">
    <h2>${v.t("import.title")}</h2>
    <p class="muted">${v.t(draw ? "import.about.draw" : "import.about.sale")} <a id="sample" href="${Links.with("/console/sample.csv", "kind", Formats.word(c.settings().kind()))}">${v.t("import.sample")}</a></p>
    @template.upload(v = v, bytesMax = ItemImport.BYTES_MAX)
  </section>
  <div id="preview" aria-live="polite">
    @template.problem(problem = problem)
    @if(file != null)
      @template.reading(v = v, file = file, columns = ItemImport.COLUMNS, options = @`
        <label class="check"><input id="skip" type="checkbox" name="skipBlankStock" checked="${v.query().has("skipBlankStock")}">${v.t("import.skip")}</label>
      `)
    @endif
    @if(preview != null)
      <section class="card">
        <header>
          <div>
            <h2>${v.t("import.preview")}</h2>
            <p class="muted">
              ${v.t("import.summary", preview.added().size(), preview.units(), file.lines().size() - preview.added().size(), file.lines().size())}
              @if(file.skipped() > 0)${v.t("import.skipped", file.skipped())}@endif
            </p>
          </div>
          @if(!preview.added().isEmpty())
            <button id="commit" type="button" class="button primary">${v.t("import.commit")}</button>
          @endif
        </header>
        <table class="cards">
          <thead><tr>
            <th>${v.t("field.name")}</th><th class="n">${v.t("import.row")}</th><th class="n">${v.t("field.stock")}</th><th class="n">${v.t("field.userLimit")}</th>
            @if(draw)<th class="n">${v.t("odds.set")}</th>@endif
            <td></td>
          </tr></thead>
          <tbody>
            @for(var line : preview.lines().shown())
              @if(preview.lines().followsTheGap(line))
                <tr id="omitted"><th scope="row" colspan="6" class="muted">${v.t("import.omitted", preview.lines().omitted())}</th></tr>
              @endif
              <tr>
                <th scope="row">${line.item().name()}<small><code>${line.item().id()}</code>@for(String tag : line.item().tags()) · #${tag}@endfor</small>
                  @if(line.item().startsAt() != null || line.item().endsAt() != null)<small>${Formats.time(line.item().startsAt(), c.settings().timeZone())} – ${Formats.time(line.item().endsAt(), c.settings().timeZone())}</small>@endif
                </th>
                <td class="n" data-label="${v.t("import.row")}">${line.row()}</td>
                <td class="n" data-label="${v.t("field.stock")}">${Formats.number(line.item().stock())}</td>
                <td class="n" data-label="${v.t("field.userLimit")}">${Formats.number(line.item().userLimit())}</td>
                @if(draw)<td class="n" data-label="${v.t("odds.set")}">${Formats.percent(line.item().probability())}</td>@endif
                <td class="links">@if(preview.added().contains(line.item()))<span class="state open">${v.t("import.new")}</span>@else<span class="state">${v.t("import.same")}</span>@endif</td>
              </tr>
            @endfor
          </tbody>
        </table>
        </section>
    @endif
  </div>
`)
