package dev.drover.sandbox;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Json;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs an etcd on loopback that no EtcdCluster manages. It starts much faster than a Pod. */
public final class LocalEtcd implements AutoCloseable {
    private final Path programs = Tools.etcd35().orElseGet(Tools::programsFolder);
    private final int port = Loopback.freePort();
    private final Workspace workspace;
    private final String peerUrl = "http://" + Loopback.HOST + ":" + Loopback.freePort();
    private @Nullable Process process;

    public LocalEtcd(Workspace workspace) {
        this.workspace = workspace;
    }

    public int port() {
        return port;
    }

    /** Starts etcd with no data, after stopping any earlier process. The same token gives the same cluster ID. */
    public LocalEtcd startEmpty(String token) {
        close();
        String name = "local-etcd-" + UUID.randomUUID();
        Process started = workspace.start(
                name,
                Map.of(),
                List.of(
                        programs.resolve("etcd").toString(),
                        "--data-dir=" + workspace.folder().resolve(name),
                        "--listen-client-urls=" + url(),
                        "--advertise-client-urls=" + url(),
                        "--listen-peer-urls=" + peerUrl,
                        "--initial-advertise-peer-urls=" + peerUrl,
                        "--initial-cluster=default=" + peerUrl,
                        "--initial-cluster-token=" + token,
                        "--heartbeat-interval=20",
                        "--election-timeout=200"));
        process = started;
        Await.untilServerReady("etcd", started, workspace.log(name), () -> Loopback.httpStatus(port, "/health") == 200);
        return this;
    }

    /** Writes the given number of keys, which raises the revision by that number. */
    public LocalEtcd write(int keys) {
        for (int i = 0; i < keys; i++) {
            etcdctl("put", "key-" + i, "value");
        }
        return this;
    }

    /** Writes this many values, each of a megabyte of random bytes. */
    public void fill(int megabytes) {
        Random random = new Random(1);
        byte[] key = new byte[16];
        byte[] value = new byte[1_000_000];
        Base64.Encoder base64 = Base64.getEncoder();
        for (int i = 0; i < megabytes; i++) {
            random.nextBytes(key);
            random.nextBytes(value);
            String request =
                    Json.text(Map.of("key", base64.encodeToString(key), "value", base64.encodeToString(value)));
            HttpResponse<String> response = Loopback.send("POST", url() + "/v3/kv/put", /* token= */ "", request);
            if (response.statusCode() != 200) {
                throw new DroverException("etcd refused a write: " + response.body());
            }
        }
    }

    public void etcdctl(String... arguments) {
        workspace.run(
                Map.of(),
                Stream.concat(
                                Stream.of(programs.resolve("etcdctl").toString(), "--endpoints=" + url()),
                                Stream.of(arguments))
                        .toList());
    }

    @Override
    public void close() {
        if (process != null) {
            process.destroyForcibly().onExit().join();
        }
    }

    private String url() {
        return "http://" + Loopback.HOST + ":" + port;
    }
}
