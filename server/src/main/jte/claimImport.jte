@import dev.doorbuster.*
@import dev.doorbuster.server.sheet.ClaimImport
@import java.util.function.Predicate
@param Visit v
@param Campaign c
@param ClaimImport file = null
@param ImportCounts counts = null
@param Predicate<ImportedClaim> isNew = null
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
      @template.reading(v = v, controls = new ImportControls(v, c, file, ClaimImport.COLUMNS), commit = counts == null || counts.imported() == 0 ? null : v.t("import.claims.commit"), preview = counts == null ? null : @`
        <header><div><h2>${v.t("import.preview")}</h2><p class="muted">${v.t("import.claims.summary", counts.imported(), counts.skipped())}</p></div></header>
        <table class="cards">
          <thead><tr><th>${v.t("claim.user")}</th><th class="n">${v.t("import.row")}</th><th>${v.t("claim.item")}</th><th class="n">${v.t("claim.quantity")}</th><th>${v.t("claim.state")}</th><td></td></tr></thead>
          <tbody>
            @for(var row : file.shown())
              @template.omitted(v = v, count = row.omittedBefore(), columns = 6)
              !{ImportedClaim claim = row.value();}
              @if(claim == null)
                @template.passedOver(v = v, row = row, columns = 6)
              @else
                <tr>
                  <th scope="row">${claim.user()}<small><code>${claim.key()}</code></small>@if(claim.createdAt() != null)<small>${Formats.time(claim.createdAt(), c.settings().timeZone())}</small>@endif</th>
                  <td class="n" data-label="${v.t("import.row")}">${row.row()}</td>
                  <td data-label="${v.t("claim.item")}">${Formats.name(c, claim.item())}</td>
                  <td class="n" data-label="${v.t("claim.quantity")}">${Formats.number(claim.quantity())}@if(claim.refunded() > 0)<small>${v.t("history.pair", v.t("field.refunded"), claim.refunded())}</small>@endif</td>
                  <td data-label="${v.t("claim.state")}">@template.state(v = v, state = claim.state())</td>
                  <td class="links">@if(isNew.test(claim))<span class="state open">${v.t("import.new")}</span>@else<span class="state">${v.t("import.known")}</span>@endif</td>
                </tr>
              @endif
            @endfor
          </tbody>
        </table>
      `)
    @endif
  </div>
`)
