
-- Follows claims.lua, and makes each request a visit with the next ticket of a file.
local tickets, turn = {}, 0
local initClaims = init

function init(args)
  initClaims(args)
  for ticket in io.lines(TICKETS) do tickets[#tickets + 1] = ticket end
  turn = random(#tickets)
  local mark = ('T'):rep(#tickets[1])
  local template = wrk.format('POST', nil, { ['Content-Type'] = 'application/json' }, '{"ticket":"' .. mark .. '"}')
  before, after = template:match('^(.-)' .. mark .. '(.*)$')
end

function request()
  turn = turn % #tickets + 1
  return before .. tickets[turn] .. after
end
