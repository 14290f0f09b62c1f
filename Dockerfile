FROM python:3.11-slim

COPY . /source
RUN pip install --no-cache-dir "/source[postgres]"

# A number needs no account, and lets a platform see that this user is not root.
RUN install -d -o 10001 -g 10001 -m 700 /data
USER 10001:10001
ENV BURROW_DATA=/data PORT=8000
VOLUME /data
EXPOSE 8000

# It ignores http_proxy, which a school's network often sets.
HEALTHCHECK --start-period=5m CMD ["python", "-c", "import http.client, os; site = http.client.HTTPConnection('127.0.0.1', int(os.environ.get('PORT') or 8000)); site.request('GET', '/healthz'); assert site.getresponse().status == 200"]

# With no shell in between, so that SIGTERM reaches Burrow.
CMD ["burrow", "serve", "--host", "0.0.0.0"]
