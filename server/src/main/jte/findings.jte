@import dev.doorbuster.server.sheet.Finding
@import java.util.List
@param Visit v
@param List<Finding> findings
@param String headline
@param String tone
@if(!findings.isEmpty())
  <div class="notice ${tone}" role="alert">
    <strong>${headline}</strong>
    <ul>
      @for(Finding finding : findings)
        !{String what = v.language.explain(finding.what());}
        <li>${finding.rows().isEmpty() ? what : v.t(finding.rows().size() == 1 ? "import.at1" : "import.at2", what, finding.rows().get(0), finding.rows().get(finding.rows().size() - 1))}</li>
      @endfor
    </ul>
  </div>
@endif
