@param Visit v
@param Problem problem
@template.layout(v = v, title = problem.headline(), section = "", content = @`
  <div class="card empty">
    <p class="figure muted">${problem.status()}</p>
    <h1>${problem.headline()}</h1>
    @if(problem.detail() != null)
      <p lang="en">${problem.detail()}</p>
    @endif
    <a class="button" href="/">${v.t("nav.campaigns")}</a>
  </div>
`)
