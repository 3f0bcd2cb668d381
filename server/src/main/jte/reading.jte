@import dev.doorbuster.server.sheet.*
@import gg.jte.Content
@import java.util.List
@param Visit v
@param ImportControls controls
@param Content preview
@param String commit
!{FileReading<?> file = controls.file();}
!{Findings findings = file.findings;}
@if(findings.problemCount() > 0)
  <div class="notice bad problem" role="alert">
    <strong>${findings.problemCount() > findings.problems().size() ? v.t("import.refused.many", findings.problems().size(), findings.problemCount()) : v.t("import.refused")}</strong>
    <ul>@for(Finding finding : findings.problems())<li>${controls.say(finding)}</li>@endfor</ul>
  </div>
@endif
@if(!findings.open().isEmpty())
  <p id="questions" class="notice warn" role="alert">${v.t(findings.guessesSuffice() ? "import.guessed" : "import.asked")}</p>
@endif
<form id="choices" class="reading">
  <section class="card choices">
    <h2>${v.t("import.columns")}</h2>
    <div class="grid">
      @for(ImportControls.Control control : controls.all())
        <div class="${control.question() != null ? "asked" : control.name().endsWith("Unit") ? "whole" : null}">
          @template.field(v = v, form = new Form(v.language).set(control.name(), control.chosen()), name = control.name(), label = control.label(), options = control.options(), hint = control.question())
        </div>
      @endfor
    </div>
    @if(!file.ignoredColumns().isEmpty())
      <p class="muted">${v.t("import.ignored", String.join(", ", file.ignoredColumns()))}</p>
    @endif
  </section>
  <section class="card">
    @if(preview != null)
      ${preview}
    @else
      <header><h2>${v.t("import.cells")}</h2></header>
      <div class="cells" tabindex="0" role="region" aria-label="${v.t("import.cells")}">
        <table>
          <thead><tr><th class="n">${v.t("import.row")}</th>@for(String title : file.titles())<th>${title}</th>@endfor</tr></thead>
          <tbody>
            @for(var row : file.shown())
              @template.omitted(v = v, count = row.omittedBefore(), columns = row.cells().size() + 1)
              <tr><td class="n">${row.row()}</td>@for(String cell : row.cells())<td>${cell}</td>@endfor</tr>
            @endfor
          </tbody>
        </table>
      </div>
    @endif
    @if(commit != null)
      <div class="form">
        @template.field(v = v, form = v.query(), name = "reason", label = v.t("field.reason"), hint = v.t("field.reason.hint"))
        <div><button id="commit" type="button" class="button primary">${commit}</button></div>
      </div>
    @else
      <input type="hidden" name="reason" value="${v.query().text("reason")}">
    @endif
  </section>
</form>
