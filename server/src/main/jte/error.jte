@param Visit v
@param Problem problem
!{boolean waits = problem.status() == 503 && !v.posted && !v.isLongJob();}
@template.layout(v = v, title = problem.headline(), section = "", refreshMillis = waits ? 2_000 : 0, content = @`
  <div id="failure" class="card empty">
    <p class="figure muted">${problem.status()}</p>
    <h1>${problem.headline()}</h1>
    @if(problem.detail() != null)
      <p>${problem.detail()}</p>
    @endif
    @if(waits)
      <p>${v.t("error.waits")}</p>
    @endif
    @if(v.posted)
      <a id="back" class="button primary" href="${v.here()}">${v.t("error.back")}</a>
    @else
      <a class="button" href="/">${v.t("nav.campaigns")}</a>
    @endif
  </div>
`)
