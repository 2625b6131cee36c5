package dev.drover.sandbox;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.IOUtils;

/** Relays TCP connections on loopback. It can stop forwarding bytes, to imitate a server that hangs. */
public final class TcpRelay implements AutoCloseable {
    private final ServerSocket listener =
            Workspace.io(() -> new ServerSocket(0, 200, InetAddress.getLoopbackAddress()));
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final AtomicInteger openConnections = new AtomicInteger();
    private final int targetPort;
    private volatile boolean hanging;

    public TcpRelay(int targetPort) {
        this.targetPort = targetPort;
        threads.execute(this::accept);
    }

    /** Returns a copy of a kubeconfig or a URL in which the relay's address replaces the address of its target. */
    public String reroute(String kubeconfig) {
        return kubeconfig.replace(Loopback.HOST + ":" + targetPort, Loopback.HOST + ":" + listener.getLocalPort());
    }

    /**
     * Starts or ends the hang. Bytes that arrive during the hang are dropped, and their connection stays open but never
     * forwards anything more in that direction.
     */
    public void setHanging(boolean hanging) {
        this.hanging = hanging;
    }

    /** Returns how many connections their clients have not closed, apart from those that hang. */
    public int openConnections() {
        return openConnections.get();
    }

    private void accept() {
        try {
            while (true) {
                Socket client = listener.accept();
                Socket server = new Socket(InetAddress.getLoopbackAddress(), targetPort);
                sockets.addAll(List.of(client, server));
                openConnections.incrementAndGet();
                threads.execute(() -> {
                    forward(client, server);
                    openConnections.decrementAndGet();
                });
                threads.execute(() -> forward(server, client));
            }
        } catch (IOException closed) {
            threads.shutdown();
        }
    }

    private void forward(Socket from, Socket to) {
        byte[] buffer = new byte[8192];
        try {
            to.setTcpNoDelay(true);
            for (int count = from.getInputStream().read(buffer);
                    count >= 0;
                    count = from.getInputStream().read(buffer)) {
                if (hanging) {
                    return;
                }
                to.getOutputStream().write(buffer, 0, count);
            }
            to.shutdownOutput();
        } catch (IOException closed) {
            IOUtils.closeQuietly(from, to);
        }
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(listener);
        sockets.forEach(IOUtils::closeQuietly);
    }
}
