@import gg.jte.Content
@param Visit v
@param String title
@param Content body
@param boolean charts = false
<!doctype html>
<html lang="${v.language.tag}" data-theme="${v.theme}">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>${title} · Doorbuster</title>
  <link rel="icon" href="${Assets.link("icon.svg")}">
  @if(charts)
    <link rel="stylesheet" href="${Assets.link("uplot.css")}">
    <script defer src="${Assets.link("uplot.js")}"></script>
    <script type="module" src="${Assets.link("charts.js")}"></script>
  @endif
  <link rel="stylesheet" href="${Assets.link("console.css")}">
  <script type="module" src="${Assets.link("console.js")}"></script>
</head>
<body>
${body}
</body>
</html>
