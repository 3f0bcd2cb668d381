@param Visit v
@param Enum<?> state
<span class="state ${Show.word(state)}">${v.label("state", state)}</span>
