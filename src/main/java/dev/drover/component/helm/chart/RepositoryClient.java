package dev.drover.component.helm.chart;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.drover.component.egress.EgressPolicy;
import dev.drover.component.helm.model.ChartCredentials;
import dev.drover.component.kube.remote.ClientKeyAlgorithm;
import dev.drover.component.model.DroverException;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.internal.SSLUtils;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLHandshakeException;
import org.apache.hc.client5.http.SystemDefaultDnsResolver;
import org.apache.hc.client5.http.async.methods.AbstractBinResponseConsumer;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.TlsConfig;
import org.apache.hc.client5.http.impl.async.CloseableHttpAsyncClient;
import org.apache.hc.client5.http.impl.async.HttpAsyncClients;
import org.apache.hc.client5.http.impl.nio.PoolingAsyncClientConnectionManagerBuilder;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.HttpResponse;
import org.apache.hc.core5.http.nio.support.AsyncRequestBuilder;
import org.apache.hc.core5.http2.HttpVersionPolicy;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.reactor.IOReactorConfig;
import org.jspecify.annotations.Nullable;

/**
 * Downloads files from one chart repository, with its certificates. For a tenant's repository, every address that a
 * request reaches must pass the egress allow-list, also after a redirect. An interrupt ends a request at once.
 */
final class RepositoryClient {
    private static final int CONNECT_TIMEOUT_SECONDS = 10;
    private static final int SILENCE_TIMEOUT_SECONDS = 30;
    private static final int MAX_REDIRECTS = 10;
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);

    private final RepositoryAccess access;
    private final EgressPolicy egress;
    private final ProxySettings proxies;
    private final Duration timeout;

    /**
     * Creates a client, and makes no connection.
     *
     * @param timeout how long one request may take in all
     */
    RepositoryClient(RepositoryAccess access, EgressPolicy egress, ProxySettings proxies, Duration timeout) {
        this.access = access;
        this.egress = egress;
        this.proxies = proxies;
        this.timeout = timeout;
    }

    /**
     * Writes the body at a URL to a file, following redirects, and returns the last response whatever its status.
     *
     * @param headers sent only to the URL's own origin, or to that origin over HTTPS, since they may hold credentials
     */
    HttpResponse get(URI url, Map<String, String> headers, Path target, int maxMib) throws InterruptedException {
        URI next = url;
        for (int redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
            boolean sameServer = sameOrigin(url, next)
                    || origin(next).equalsIgnoreCase(origin(url).replaceFirst("^http:", "https:"));
            HttpResponse response = send(next, sameServer ? headers : Map.of(), target, maxMib);
            if (!sameServer && response.getCode() == 401) {
                // The caller would answer this challenge with the repository's login.
                throw RepositoryException.ofRefusal(
                        "%s redirects to %s, which asks for a login of its own".formatted(display(url), origin(next)));
            }
            Header location = response.getFirstHeader("Location");
            if (!REDIRECTS.contains(response.getCode()) || location == null) {
                return response;
            }
            next = resolve(next, location.getValue());
        }
        throw RepositoryException.ofRefusal("%s redirects more than %d times".formatted(display(url), MAX_REDIRECTS));
    }

    /** Throws unless a response has the status 200. */
    static void requireOk(HttpResponse response, URI url) {
        int code = response.getCode();
        String message = "%s answered %d".formatted(display(url), code);
        if (code == 429 || code >= 500) {
            throw RepositoryException.ofOutage(message);
        }
        if (code != 200) {
            throw RepositoryException.ofRefusal(
                    code == 401 || code == 403
                            ? message + ". Check the credentials in the chart's secretRef"
                            : message);
        }
    }

    /** Resolves a link that a server has given. */
    static URI resolve(URI base, String link) {
        try {
            URI url = base.resolve(new URI(link.replace(" ", "%20")));
            if (url.getAuthority() != null && List.of("http", "https").contains(String.valueOf(url.getScheme()))) {
                return url;
            }
        } catch (URISyntaxException e) {
            // The link is not quoted, since it may hold a token.
        }
        throw RepositoryException.ofRefusal(display(base) + " gives a link that is not an http:// or https:// URL");
    }

    static boolean sameOrigin(URI one, URI other) {
        return origin(one).equalsIgnoreCase(origin(other));
    }

    private static String origin(URI url) {
        String defaultPort = url.getScheme().equals("https") ? ":443$" : ":80$";
        return url.getScheme() + "://"
                + url.getAuthority().replaceFirst(".*@", "").replaceFirst(defaultPort, "");
    }

    /** Returns a URL without its query and its user, either of which may be a secret. */
    private static String display(URI url) {
        return origin(url) + url.getRawPath();
    }

    private HttpResponse send(URI url, Map<String, String> headers, Path target, int maxMib)
            throws InterruptedException {
        AsyncRequestBuilder request = AsyncRequestBuilder.get(url);
        headers.forEach(request::addHeader);
        String host = request.getAuthority().getHostName();
        Optional<URI> proxy =
                proxies.proxyFor(url.getScheme(), host, request.getAuthority().getPort());
        try (FileChannel file = FileChannel.open(
                target, StandardOpenOption.CREATE, StandardOpenOption.WRITE, StandardOpenOption.TRUNCATE_EXISTING)) {
            if (access.tenant()) {
                // A proxy resolves the name itself, so the client's resolver would check only the proxy.
                egress.resolve(host);
            }
            CloseableHttpAsyncClient client = newClient(proxy);
            try {
                client.start();
                return client.execute(request.build(), new BodyToFile(file, url, maxMib), null)
                        .get(timeout.toMillis(), TimeUnit.MILLISECONDS);
            } finally {
                client.close(CloseMode.IMMEDIATE);
            }
        } catch (TimeoutException e) {
            throw RepositoryException.ofOutage(
                    "%s had not delivered after %d s".formatted(display(url), timeout.toSeconds()));
        } catch (IOException | ExecutionException e) {
            if (e.getCause() instanceof RepositoryException tooLarge) {
                throw tooLarge;
            }
            String message = "cannot get %s: %s".formatted(display(url), DroverException.describe(e));
            if (e.getCause() instanceof SSLHandshakeException) {
                message += ". If its certificate is from a private authority, give that as ca.crt in chart.secretRef.";
            }
            throw e instanceof EgressPolicy.Forbidden || e.getCause() instanceof EgressPolicy.Forbidden
                    ? RepositoryException.ofRefusal(message)
                    : RepositoryException.ofOutage(message);
        }
    }

    private CloseableHttpAsyncClient newClient(Optional<URI> proxy) {
        return HttpAsyncClients.custom()
                .setConnectionManager(PoolingAsyncClientConnectionManagerBuilder.create()
                        .setDnsResolver(
                                access.tenant() && proxy.isEmpty()
                                        ? egress.resolver()
                                        : SystemDefaultDnsResolver.INSTANCE)
                        .setTlsStrategy(new DefaultClientTlsStrategy(tls()))
                        .setDefaultTlsConfig(TlsConfig.custom()
                                .setVersionPolicy(HttpVersionPolicy.FORCE_HTTP_1)
                                .build())
                        .setDefaultConnectionConfig(ConnectionConfig.custom()
                                .setConnectTimeout(CONNECT_TIMEOUT_SECONDS, TimeUnit.SECONDS)
                                .setSocketTimeout(SILENCE_TIMEOUT_SECONDS, TimeUnit.SECONDS)
                                .build())
                        .build())
                .setProxy(proxy.map(url -> new HttpHost(url.getScheme(), url.getHost(), url.getPort()))
                        .orElse(null))
                .setDefaultCredentialsProvider(ProxySettings.loginOf(proxy))
                .setIOReactorConfig(IOReactorConfig.custom().setIoThreadCount(1).build())
                .setUserAgent("drover")
                .disableRedirectHandling()
                .disableAutomaticRetries()
                .disableCookieManagement()
                .build();
    }

    /** Builds the TLS context with the Kubernetes client's reader of PEM texts. It also trusts the JVM's authorities. */
    private SSLContext tls() {
        ChartCredentials credentials = access.credentials();
        Config config = Config.empty();
        config.setCaCertData(base64OrNull(credentials.ca()));
        config.setClientCertData(base64OrNull(credentials.certificate()));
        config.setClientKeyData(base64OrNull(credentials.key()));
        try {
            ClientKeyAlgorithm.setAlgorithm(config);
            return SSLUtils.sslContext(SSLUtils.keyManagers(config), SSLUtils.trustManagers(config));
        } catch (IOException | GeneralSecurityException | RuntimeException e) {
            // The parser's message is left out, because it may quote the private key.
            throw RepositoryException.ofRefusal("ca.crt, tls.crt or tls.key in the chart's secretRef is not valid PEM");
        }
    }

    private static @Nullable String base64OrNull(String pem) {
        return pem.isEmpty() ? null : Base64.getEncoder().encodeToString(pem.getBytes(UTF_8));
    }

    /** Writes a response's body to a file, up to a limit. */
    private static final class BodyToFile extends AbstractBinResponseConsumer<HttpResponse> {
        private final FileChannel file;
        private final URI url;
        private final int maxMib;
        private @Nullable HttpResponse response;

        BodyToFile(FileChannel file, URI url, int maxMib) {
            this.file = file;
            this.url = url;
            this.maxMib = maxMib;
        }

        @Override
        protected void start(HttpResponse head, @Nullable ContentType type) {
            response = head;
        }

        @Override
        protected int capacityIncrement() {
            return Integer.MAX_VALUE;
        }

        @Override
        protected void data(ByteBuffer bytes, boolean endOfStream) throws IOException {
            if (file.position() + bytes.remaining() > (long) maxMib << 20) {
                throw RepositoryException.ofRefusal(
                        "%s is larger than the limit of %d MiB".formatted(display(url), maxMib));
            }
            while (bytes.hasRemaining()) {
                file.write(bytes);
            }
        }

        @Override
        protected HttpResponse buildResult() {
            return requireNonNull(response);
        }

        @Override
        public void releaseResources() {}
    }
}
