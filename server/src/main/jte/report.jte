@import dev.doorbuster.*
@import java.time.ZoneId
@import java.util.List
@param Visit v
@param Campaign c
@param Results results
@param ListPage<Results.OfItem> items
@param TimeChart opening = null
@param TimeChart whole = null
@param Moment moment = null
!{Report report = results.report();}
!{Report.Claims claims = report.claims();}
!{ZoneId zone = c.settings().timeZone();}
!{boolean draw = c.settings().kind() == Kind.DRAW;}
!{String sold = v.t(draw ? "stock.awarded" : "stock.sold");}
@template.campaignLayout(v = v, c = c, tab = "report", content = @`
  <div class="head">
    <p class="facts"><span>${v.t("report.opening")} ${Formats.time(report.opening(), zone)}</span><span>${v.t("report.at")} ${Formats.time(report.at(), zone)}</span></p>
    <a id="report-xlsx" class="button" href="${v.path}.xlsx">@template.icon(name = "download")${v.t("report.download")}</a>
  </div>
  @if(report.refusalsPartial())
    <p id="partial" class="notice warn">${v.t("report.partial")}</p>
  @endif
  <dl class="stats">
    @template.stat(id = "units", label = v.t(c, "report.sold"), value = Formats.number(report.units().confirmed()), note = v.t("report.sold.note", Formats.percent(report.units().confirmed(), results.stock()), results.stock()))
    @if(results.holds())
      @template.stat(id = "paid", label = v.t(c, "report.paid"), value = Formats.percent(claims.confirmed(), claims.total()), note = v.t("report.paid.note", claims.confirmed(), claims.total()))
    @else
      @template.stat(id = "claims", label = v.t(c, "funnel.claims"), value = Formats.number(claims.total()), note = v.t("report.claims.note", claims.cancelled()))
    @endif
    @if(results.allSoldOutIn() != null)
      @template.stat(id = "sold-out", label = v.t(c, "report.soldOutIn"), value = v.took(results.allSoldOutIn()), note = v.t("report.soldOutIn.note"))
    @else
      @template.stat(id = "sold-out", label = v.t(c, "report.soldOut"), value = Formats.number(results.soldOut()), note = v.t("report.soldOut.note", results.items().size()))
    @endif
    @template.stat(id = "refused", label = v.t("report.refused"), value = Formats.number(results.refused()), note = v.t(c, "report.refused.note", draw ? report.refusals().getOrDefault("no_chances", 0L) : report.refusals().getOrDefault("sold_out", 0L)))
  </dl>
  <div class="halves">
    <section id="funnel" class="card part">
      <header><h2>${v.t(c, "report.funnel")}</h2></header>
      !{List<Results.Step> funnel = results.funnel();}
      !{long widest = funnel.stream().mapToLong(Results.Step::count).max().orElse(0);}
      <dl class="steps">
        @for(int i = 0; i < funnel.size(); i++)
          !{Results.Step step = funnel.get(i);}
          @template.step(id = "funnel-" + step.name(), label = v.t(c, "funnel." + step.name()), count = step.count(), whole = widest, note = i == 0 || step.count() > funnel.get(i - 1).count() ? null : v.t("funnel.share", Formats.percent(step.count(), funnel.get(i - 1).count())))
        @endfor
      </dl>
      <p class="foot">@if(results.holds())${v.t("funnel.rest", claims.held(), claims.expired(), claims.cancelled())} @endif${v.t(c, "funnel.about")}</p>
    </section>
    <section id="refusals" class="card part">
      <header><h2>${v.t("report.refusals")}</h2></header>
      @if(results.refused() == 0)
        <p class="empty">${v.t("report.refusals.none")}</p>
      @else
        <dl class="steps refusals">
          @for(Results.Step code : results.refusals())
            @template.step(id = "refused-" + code.name(), label = v.outcome(code.name()), count = code.count(), whole = results.refused(), note = Formats.percent(code.count(), results.refused()))
          @endfor
        </dl>
      @endif
      <p class="foot">${v.t("report.refusals.about")}</p>
    </section>
  </div>
  @if(opening != null || whole != null)
    <div class="halves">
      @if(opening != null)@template.timeChart(v = v, c = c, id = "opening", chart = opening)@endif
      @if(whole != null)@template.timeChart(v = v, c = c, id = "whole", chart = whole)@endif
    </div>
  @endif
  <section id="report-items" class="card">
    <header><h2>${v.t(draw ? "prizes" : "items")}</h2><span class="muted">${v.t("report.items.order")}</span></header>
    <table class="cards results">
      <thead><tr>
        <th>${v.t("claim.item")}</th><th class="meter">${sold}</th><th class="n">${v.t("state.held")}</th><th class="n">${v.t("state.expired")}</th><th class="n">${v.t("state.cancelled")}</th><th class="n">${v.t(c, "report.refunded")}</th><th class="n">${v.t(c, "report.soldOutIn")}</th>@if(!draw)<th class="n">${v.t("report.unmet")}</th>@endif
      </tr></thead>
      <tbody>
        @for(Results.OfItem item : items.rows())
          !{Report.Units units = item.counts().units();}
          <tr>
            <th scope="row">${Formats.name(item.item())}@if(item.item().spec().name() != null)<small>${item.item().id()}</small>@endif</th>
            <td class="meter">@template.bar(v = v, stock = StockCounts.of(item.item()))<small>${v.t("report.paid.note", units.confirmed(), item.counts().stock())}</small></td>
            <td class="n" data-label="${v.t("state.held")}">${Formats.number(units.held())}</td>
            <td class="n" data-label="${v.t("state.expired")}">${Formats.number(units.expired())}</td>
            <td class="n" data-label="${v.t("state.cancelled")}">${Formats.number(units.cancelled())}</td>
            <td class="n" data-label="${v.t(c, "report.refunded")}">${Formats.number(units.refunded())}</td>
            <td class="n" data-label="${v.t(c, "report.soldOutIn")}">@if(item.soldOutIn() == null)${Formats.NOTHING}@else<b>${v.took(item.soldOutIn())}</b><small>${Formats.time(item.counts().soldOutAt(), zone)}</small>@endif</td>
            @if(!draw)<td class="n" data-label="${v.t("report.unmet")}">${Formats.number(item.counts().unmet())}</td>@endif
          </tr>
        @endfor
      </tbody>
    </table>
    @template.listPager(v = v, base = v.path, list = items)
  </section>
  @template.moment(v = v, c = c, action = v.path, moment = moment)
`)
