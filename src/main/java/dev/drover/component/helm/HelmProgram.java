package dev.drover.component.helm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.drover.component.helm.model.FailureCause;
import dev.drover.component.helm.model.HelmText;
import dev.drover.component.helm.model.ReleaseException;
import dev.drover.component.model.DroverException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** Runs the {@code helm} program against Drover's own cluster. Arguments are passed as an array, never to a shell. */
final class HelmProgram {
    private static final Pattern VERSION = Pattern.compile("v(\\d+)\\.(\\d+)\\..*");
    private static final Duration VERSION_TIMEOUT = Duration.ofSeconds(30);
    private static final Duration TERMINATION_TIMEOUT = Duration.ofSeconds(10);
    private static final Duration CHECK_INTERVAL = Duration.ofMillis(100);

    private static final int MAX_ERRORS = 1 << 20;
    /** The exit code of a process that a signal ended is this plus the signal's number. */
    private static final int SIGNAL_EXIT_BASE = 128;

    private final String program;
    private final Optional<Path> kubeconfig;
    private final Optional<String> kubeContext;
    private final Path temp;
    private final MemoryBudget memory;
    private final int majorVersion;

    /**
     * Checks the program's version.
     *
     * @throws DroverException if the program is missing or too old, or {@code HELM_DRIVER} selects a storage
     *     other than Secrets
     */
    HelmProgram(HelmSettings settings, Optional<String> kubeContext, MemoryBudget memory) throws InterruptedException {
        this.program = settings.program();
        this.kubeconfig = settings.kubeconfig();
        this.kubeContext = kubeContext;
        this.temp = settings.temp();
        this.memory = memory;
        String driver = System.getenv().getOrDefault("HELM_DRIVER", "");
        if (!List.of("", "secret", "secrets").contains(driver)) {
            throw new DroverException(
                    "HELM_DRIVER is \"%s\", but Drover finds releases only in Secrets. Move them there and unset it."
                            .formatted(driver));
        }
        String versionText = readVersion();
        Matcher version = VERSION.matcher(versionText);
        // Drover needs release labels, which Helm has had since 3.13.
        if (!version.matches()
                || !(version.group(1).equals("4")
                        || (version.group(1).equals("3") && Integer.parseInt(version.group(2)) >= 13))) {
            throw new DroverException(
                    "%s reports version \"%s\". Install Helm 4, or 3.13 or later, or name it in drover.helm.program."
                            .formatted(program, DroverException.shorten(DroverException.oneLine(versionText), 40)));
        }
        this.majorVersion = Integer.parseInt(version.group(1));
    }

    /** Whether this is Helm 4, which can apply server-side, and takes a post-renderer only as a plug-in. */
    boolean isVersion4() {
        return majorVersion >= 4;
    }

    /** Returns a limit for {@link #run} that stops Helm after some time, counted from now. */
    static Supplier<Optional<DroverException>> stopAfter(Duration timeout) {
        long start = System.nanoTime();
        return () -> {
            Duration elapsed = Duration.ofNanos(System.nanoTime() - start);
            return elapsed.compareTo(timeout) > 0
                    ? Optional.of(new DroverException("Helm was stopped after %d s".formatted(elapsed.toSeconds())))
                    : Optional.empty();
        };
    }

    private String readVersion() throws InterruptedException {
        try (TempFolder folder = new TempFolder(temp)) {
            Path output = folder.path().resolve("version");
            run(
                    new HelmCommand(
                            List.of("version", "--template={{.Version}}"),
                            /* input= */ "",
                            Optional.empty(),
                            Optional.of(output)),
                    stopAfter(VERSION_TIMEOUT));
            return new String(Files.readAllBytes(output), UTF_8).strip();
        } catch (IOException e) {
            throw TempFolder.unusable(temp, e);
        }
    }

    /**
     * Runs Helm and waits for it to exit. When it is stopped or this thread is interrupted, Helm first gets SIGTERM, on
     * which it marks the release as failed. Only later does it get SIGKILL, which leaves the release pending.
     *
     * @param reasonToStop is asked several times a second; if it gives an error, Helm is stopped and the error thrown
     * @throws DroverException with Helm's error message, which may quote values, or a {@link ReleaseException} if Helm
     *     printed no error
     */
    void run(HelmCommand command, Supplier<Optional<DroverException>> reasonToStop) throws InterruptedException {
        List<Path> files = new ArrayList<>();
        try {
            // Standard input and standard error are files, not pipes, because Helm may outlive Drover. If Drover died,
            // Helm would take truncated values from an input pipe as complete, and its writes to an error pipe would
            // fail.
            Path stdin = Files.createTempFile(temp, TempFolder.FILE_PREFIX, ".in");
            files.add(stdin);
            Path stderr = Files.createTempFile(temp, TempFolder.FILE_PREFIX, ".log");
            files.add(stderr);
            Files.writeString(stdin, command.input());
            try (RandomAccessFile errors = new RandomAccessFile(stderr.toFile(), "r")) {
                Process process = start(command, stdin, stderr);
                // Both files may hold secrets. Once unlinked, they last only as long as a process has them open.
                files.forEach(file -> FileUtils.deleteQuietly(file.toFile()));
                awaitExit(process, reasonToStop);
                if (process.exitValue() != 0) {
                    throw readError(process.exitValue(), errors);
                }
            }
        } catch (IOException e) {
            throw TempFolder.unusable(temp, e);
        } finally {
            files.forEach(file -> FileUtils.deleteQuietly(file.toFile()));
        }
    }

    private void awaitExit(Process process, Supplier<Optional<DroverException>> reasonToStop)
            throws InterruptedException {
        MemoryBudget.TrackedProcess tracked = memory.track(process);
        try {
            while (!process.waitFor(CHECK_INTERVAL.toMillis(), TimeUnit.MILLISECONDS)) {
                Optional<DroverException> reason = reasonToStop.get();
                if (reason.isPresent()) {
                    throw reason.get();
                }
            }
            Optional<ReleaseException> overBudget = tracked.killReason();
            if (overBudget.isPresent() && process.exitValue() != 0) {
                throw overBudget.get();
            }
        } finally {
            try (tracked) {
                stop(process);
            }
        }
    }

    /**
     * Extracts Helm's error from its standard error. A chart's template can make that file any size, so only the start
     * and the end of the file are read.
     */
    private static DroverException readError(int exitCode, RandomAccessFile errors) throws IOException {
        for (long from : List.of(0L, Math.max(0, errors.length() - MAX_ERRORS))) {
            byte[] part = new byte[(int) Math.min(MAX_ERRORS, errors.length())];
            errors.seek(from);
            errors.readFully(part);
            Optional<String> message = HelmText.errorMessage(new String(part, UTF_8));
            if (message.isPresent()) {
                return new DroverException(message.get());
            }
        }
        if (exitCode > SIGNAL_EXIT_BASE) {
            return new ReleaseException(
                    FailureCause.Interruption, "Helm was ended by signal " + (exitCode - SIGNAL_EXIT_BASE));
        }
        // Helm always gives a reason, unless the temp folder has no room for it.
        return new ReleaseException(
                errors.length() == 0 ? FailureCause.Environment : FailureCause.Release,
                "Helm ended with exit code " + exitCode);
    }

    private Process start(HelmCommand command, Path stdin, Path stderr) {
        // The standard output is never a pipe. If Drover died, a write to the broken pipe would end Helm in the middle
        // of changing the release.
        ProcessBuilder builder = new ProcessBuilder(Stream.concat(Stream.of(program), command.arguments().stream())
                        .toList())
                .redirectInput(stdin.toFile())
                .redirectOutput(command.output()
                        .map(file -> ProcessBuilder.Redirect.to(file.toFile()))
                        .orElse(ProcessBuilder.Redirect.DISCARD))
                .redirectError(stderr.toFile());
        Map<String, String> environment = builder.environment();
        // HELM_KUBE* could point Helm at another cluster, and HELM_DEBUG could print values. The context is pinned,
        // since a later "kubectl config use-context" would change the cluster too.
        environment.keySet().removeIf(name -> name.startsWith("HELM_KUBE") || name.equals("HELM_DEBUG"));
        kubeconfig.ifPresent(file -> environment.put("KUBECONFIG", file.toString()));
        kubeContext.ifPresent(name -> environment.put("HELM_KUBECONTEXT", name));
        command.plugins().ifPresent(folder -> environment.put("HELM_PLUGINS", folder.toString()));
        // A short-lived Helm spends a third of its CPU time on collecting garbage and waking threads. With these
        // settings of the Go runtime, a small install never collects garbage, and a large install starts to collect it
        // before exceeding its share of memory.
        environment.putIfAbsent("GOGC", "800");
        environment.putIfAbsent("GOMEMLIMIT", Long.toString(memory.sharePerProcess()));
        environment.putIfAbsent("GOMAXPROCS", "1");
        // Helm fetches the API's discovery data afresh each time, so its disk cache would be written and never read.
        // Pointing the cache at the null device turns it off.
        environment.put("KUBECACHEDIR", ProcessBuilder.Redirect.DISCARD.file().getPath());
        try {
            return builder.start();
        } catch (IOException e) {
            throw new ReleaseException(
                    FailureCause.Environment,
                    "Cannot run \"%s\" (%s). Install Helm on the PATH, or name it in drover.helm.program."
                            .formatted(program, DroverException.describe(e)));
        }
    }

    private static void stop(Process process) throws InterruptedException {
        if (process.isAlive()) {
            process.toHandle().destroy();
            try {
                process.waitFor(TERMINATION_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
            } finally {
                process.destroyForcibly();
            }
        }
    }
}
