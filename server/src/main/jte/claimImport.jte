@import dev.doorbuster.*
@import dev.doorbuster.server.sheet.ClaimImport
@param Visit v
@param Campaign c
@param ClaimImport file = null
@param ImportCounts counts = null
@param Problem problem = null
@template.campaignLayout(v = v, c = c, tab = "claims", content = @`
  <section class="card form">
    <h2>${v.t("import.claims")}</h2>
    <p class="muted">${v.t("import.claims.about")}</p>
    @template.upload(v = v, bytesMax = ClaimImport.BYTES_MAX, accept = ".csv,.tsv,.txt,.xlsx,.jsonl,.log")
  </section>
  <div id="preview" aria-live="polite">
    @template.problem(problem = problem)
    @if(file != null)
      @template.reading(v = v, file = file, columns = ClaimImport.COLUMNS)
    @endif
    @if(counts != null)
      !{ImportPages.Ends<ImportedClaim> rows = new ImportPages.Ends<>(file.claims());}
      <section class="card">
        <header>
          <div><h2>${v.t("import.preview")}</h2><p class="muted">${v.t("import.claims.summary", counts.imported(), counts.skipped())}</p></div>
          @if(counts.imported() > 0)
            <button id="commit" type="button" class="button primary">${v.t("import.claims.commit")}</button>
          @endif
        </header>
        <table class="cards">
          <thead><tr><th>${v.t("claim.user")}</th><th class="n">${v.t("import.row")}</th><th>${v.t("claim.item")}</th><th class="n">${v.t("claim.quantity")}</th><th>${v.t("claim.state")}</th></tr></thead>
          <tbody>
            @for(ImportedClaim claim : rows.shown())
              @if(rows.followsTheGap(claim))
                <tr id="omitted"><th scope="row" colspan="5" class="muted">${v.t("import.omitted", rows.omitted())}</th></tr>
              @endif
              <tr>
                <th scope="row">${claim.user()}<small><code>${claim.key()}</code></small></th>
                <td class="n" data-label="${v.t("import.row")}">${claim.row()}</td>
                <td data-label="${v.t("claim.item")}">${Formats.name(c, claim.item())}</td>
                <td class="n" data-label="${v.t("claim.quantity")}">${Formats.number(claim.quantity())}</td>
                <td data-label="${v.t("claim.state")}">@template.state(v = v, state = claim.state())</td>
              </tr>
            @endfor
          </tbody>
        </table>
      </section>
    @endif
  </div>
`)
