-- For wrk, with one connection a thread: thread N posts the lines of FOLDER/N in order.
-- A line is a path, a cookie and a body, with spaces between.
local threads = 0

function setup(thread)
  thread:set("number", threads)
  threads = threads + 1
end

function init(args)
  requests = {}
  -- wrk builds one request on its first thread, to check it, and never sends that one.
  sent = number == 0 and -1 or 0
  for line in io.lines(args[1] .. "/" .. number) do
    local path, cookie, body = line:match("(%S+) (%S+) (%S*)")
    requests[#requests + 1] = wrk.format("POST", path, {
      ["Accept"] = "application/json",
      ["Accept-Encoding"] = "gzip",
      ["Content-Type"] = "application/x-www-form-urlencoded",
      ["Origin"] = "http://" .. wrk.headers["Host"],
      ["Cookie"] = cookie,
    }, body)
  end
end

function request()
  sent = sent + 1
  return requests[(sent - 1) % #requests + 1]
end

function done(summary)
  local errors = summary.errors
  local failed = errors.status + errors.connect + errors.read + errors.write + errors.timeout
  print(summary.requests, summary.duration / 1e6, failed)
end
