-- wrk's script: each request is a claim from a new buyer, under a new key.
-- Arguments: token, seed, then optionally a status and a text that each answer must have.
-- Reading the answers takes a good part of a core, so without those two they are not read.
local before, between, after
local threads = {}
wrong = 0

function setup(thread) threads[#threads + 1] = thread end

function init(args)
  math.randomseed(tonumber(args[2]))
  local template = wrk.format('POST', nil, {
    ['Authorization'] = 'Bearer ' .. args[1],
    ['Content-Type'] = 'application/json',
    ['Idempotency-Key'] = 'KKKKKKKKKKKKKKKK',
  }, '{"user":"UUUUUUUUUUUUUUUU","item":"hot"}')
  before, between, after = template:match('^(.-)' .. ('K'):rep(16) .. '(.-)' .. ('U'):rep(16) .. '(.*)$')
  if args[3] then
    local expected = tonumber(args[3])
    response = function(status, headers, body)
      if status ~= expected or not body:find(args[4], 1, true) then wrong = wrong + 1 end
    end
  end
end

local hex, random = bit.tohex, math.random
local function half() return hex(random(0, 4294967295)) end

function request() return before .. half() .. half() .. between .. half() .. half() .. after end

function done(summary, latency)
  for share = 1, 100 do print(string.format('percentile %d', latency:percentile(math.min(share, 99.99)))) end
  local errors, misread = summary.errors, 0
  for _, thread in ipairs(threads) do misread = misread + thread:get('wrong') end
  print(string.format('result %d %d %d %d %d', summary.duration, summary.requests, errors.status,
    errors.connect + errors.read + errors.write, misread))
end
