@param Problem problem
@if(problem != null)
  <p class="notice bad problem" role="alert" tabindex="-1">
    <strong>${problem.headline()}</strong>
    @if(problem.detail() != null)
      <span>${problem.detail()}</span>
    @endif
  </p>
@endif
