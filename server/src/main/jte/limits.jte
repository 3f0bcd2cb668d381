@import dev.doorbuster.limit.*
@import java.util.List
@param Visit v
@param List<LimitPages.Row> rows
@template.layout(v = v, title = v.t("nav.limits"), section = "limits", refreshMillis = 2_000 + 5 * rows.size(), content = @`
  <header class="head">
    <div><h1>${v.t("nav.limits")}</h1><p class="muted">${v.t("limits.about")}</p></div>
    @if(v.admin())
      <a id="new-policy" class="button primary" href="/console/new-policy">@template.icon(name = "plus")${v.t("limits.new")}</a>
    @endif
  </header>
  <section id="policies" class="card" data-live>
    @if(rows.isEmpty())
      <div class="empty"><span class="tile sale">@template.icon(name = "limits")</span><h2>${v.t("limits.none")}</h2><p>${v.t("limits.none.about")}</p></div>
    @else
      <table class="cards">
        <thead><tr><th>${v.t("limits.policy")}</th><th>${v.t("limits.rules")}</th><th class="n">${v.t("limits.allowed")}</th><th class="n">${v.t("limits.refused")}</th></tr></thead>
        <tbody>
          @for(var row : rows)
            <tr>
              <th scope="row"><a href="${Links.policy(row.policy().id())}">${row.policy().id()}</a> @if(row.policy().shadow())<span class="tag">${v.t("mode.shadow")}</span>@endif</th>
              <td data-label="${v.t("limits.rules")}">@for(Rule rule : row.policy().rules())<div>${v.rule(rule)}</div>@endfor</td>
              <td class="n" data-label="${v.t("limits.allowed")}">${Formats.number(row.counts().allowed())}</td>
              <td class="n" data-label="${v.t("limits.refused")}">${Formats.number(row.refused())}</td>
            </tr>
          @endfor
        </tbody>
      </table>
      <p class="foot">${v.t("limits.counts")}</p>
    @endif
  </section>
`)
