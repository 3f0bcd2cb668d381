@import dev.doorbuster.*
@param Visit v
@param Campaign c
@param String id
@param TimeChart chart
!{int width = chart.points().size();}
!{long requests = chart.top(TimeChart::requests);}
!{long units = chart.top(Report.Point::available);}
!{String stock = chart.stock(units);}
<figure id="chart-${id}" class="card chart">
  <figcaption><h2>${v.t("report.chart." + id)}</h2><span class="tag">${v.t("report.chart.each", v.length(java.time.Duration.ofSeconds(chart.seconds())))}</span></figcaption>
  <div class="drawn">
    <ul class="legend"><li><i class="granted"></i>${v.t(c, "report.granted")}</li><li><i class="refused"></i>${v.t("report.refused")}</li></ul>
    <p class="scale"><span>${Formats.number(requests)}</span><span>${Formats.number(requests / 2)}</span><span>0</span></p>
    <svg class="demand" viewBox="0 0 ${width} 100" preserveAspectRatio="none" role="img" aria-label="${v.t("report.chart.demand")}">
      <path class="rules" d="M0 0H${width}M0 50H${width}M0 100H${width}"></path>
      <path class="refused" d="${chart.bars(TimeChart::requests, requests)}"></path>
      <path class="granted" d="${chart.bars(Report.Point::grants, requests)}"></path>
      @for(int i = 0; i < width; i++)
        !{Report.Point point = chart.points().get(i);}
        @if(TimeChart.requests(point) > 0)<rect x="${i}" width="1" height="100"><title>${v.t("report.chart.point", Formats.time(point.at(), c.settings().timeZone()), point.grants(), TimeChart.refused(point), point.available())}</title></rect>@endif
      @endfor
    </svg>
    <ul class="legend"><li><i class="left"></i>${v.t("report.available")}</li></ul>
    <p class="scale"><span>${Formats.number(units)}</span><span>0</span></p>
    <svg class="supply" viewBox="0 0 ${width} 100" preserveAspectRatio="none" role="img" aria-label="${v.t("report.available")}">
      <path class="rules" d="M0 0H${width}M0 100H${width}"></path>
      <path class="area" d="${stock}V100H0z"></path>
      <path class="edge" d="${stock}"></path>
    </svg>
    <p class="times">@for(String time : chart.labels(c.settings().timeZone()))<span>${time}</span>@endfor</p>
  </div>
</figure>
