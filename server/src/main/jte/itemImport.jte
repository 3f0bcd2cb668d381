@import dev.doorbuster.Campaign
@import dev.doorbuster.Kind
@param Visit v
@param Campaign c
@param ItemPages.Preview preview = null
@param Problem problem = null
!{boolean draw = c.settings().kind() == Kind.DRAW;}
@template.campaignLayout(v = v, c = c, tab = "", content = @`
  <section class="card form">
    <h2>${v.t("import.title")}</h2>
    <p class="muted">${v.t(draw ? "import.about.draw" : "import.about.sale")} <a id="sample" href="${Links.with("/console/sample.csv", "kind", Formats.word(c.settings().kind()))}">${v.t("import.sample")}</a></p>
    <label class="drop">
      @template.icon(name = "upload")
      <span>${v.t("import.choose")}</span>
      <input id="file" type="file" accept=".csv,.tsv,.txt,.xlsx" data-csrf="${v.csrf()}" data-bytes-max="${PageRouter.UPLOAD_BYTES_MAX}" data-too-large="${v.t("error.tooLarge", PageRouter.UPLOAD_BYTES_MAX / 1024)}" data-failed="${v.t("import.failed")}">
    </label>
  </section>
  <div id="preview" aria-live="polite">
    @template.problem(problem = problem)
    @if(preview != null)
      <section class="card">
        <header>
          <div>
            <h2>${v.t("import.preview")}</h2>
            <p class="muted">${v.t("import.summary", preview.added().size(), preview.units(), preview.file().lines().size() - preview.added().size())}</p>
            @if(!preview.file().ignoredColumns().isEmpty())
              <p class="muted">${v.t("import.ignored", String.join(", ", preview.file().ignoredColumns()))}</p>
            @endif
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
            @for(var line : preview.shown())
              <tr>
                <th scope="row">${line.item().name()}<small><code>${line.item().id()}</code></small></th>
                <td class="n" data-label="${v.t("import.row")}">${line.row()}</td>
                <td class="n" data-label="${v.t("field.stock")}">${Formats.number(line.item().stock())}</td>
                <td class="n" data-label="${v.t("field.userLimit")}">${Formats.number(line.item().userLimit())}</td>
                @if(draw)<td class="n" data-label="${v.t("odds.set")}">${Formats.percent(line.item().probability())}</td>@endif
                <td class="links">@if(preview.added().contains(line.item()))<span class="state open">${v.t("import.new")}</span>@else<span class="state">${v.t("import.same")}</span>@endif</td>
              </tr>
            @endfor
          </tbody>
        </table>
        @if(preview.shown().size() < preview.file().lines().size())
          <p class="foot">${v.t("import.more", preview.shown().size(), preview.file().lines().size())}</p>
        @endif
      </section>
    @endif
  </div>
`)
