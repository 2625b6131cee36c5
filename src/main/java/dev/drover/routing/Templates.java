package dev.drover.routing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.core.io.ClassPathResource;

/** The files beside the routes. A team's file takes the place of the built-in one with its name. */
public final class Templates {
    static final String JOB_ENDING = "-job.template.yaml";

    private Templates() {}

    public static String builtIn(String folder, String name) throws IOException {
        return new ClassPathResource("routes/" + folder + "/" + name).getContentAsString(UTF_8);
    }

    /** The team's file may lie in their folder itself, as it must in a ConfigMap, or in the capability's subfolder. */
    public static String read(String folder, String name, Optional<Path> own) throws IOException {
        Optional<Path> file = own.stream()
                .flatMap(root ->
                        Stream.of(root.resolve(name), root.resolve(folder).resolve(name)))
                .filter(Files::isRegularFile)
                .findFirst();
        return file.isPresent() ? Files.readString(file.get()) : builtIn(folder, name);
    }
}
