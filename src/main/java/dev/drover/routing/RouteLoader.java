package dev.drover.routing;

import dev.drover.component.model.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.model.Model;
import org.apache.camel.model.ProcessorDefinitionHelper;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.ToDefinition;
import org.apache.camel.spi.Resource;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ResourceHelper;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;

/** Loads the built-in routes and a team's own. A team's route takes the place of the built-in one with its id. */
public final class RouteLoader {
    private static final Logger LOG = LoggerFactory.getLogger(RouteLoader.class);
    private static final Pattern ROUTE_FILE = Pattern.compile("[^.].*\\.camel\\.ya?ml");

    private final CamelContext context;

    public RouteLoader(CamelContext context) {
        this.context = context;
    }

    /**
     * Adds the routes to a context that has not started yet.
     *
     * @param folders the folders under {@code routes/} in the jar
     * @param own a folder of the team's routes
     */
    public void load(List<String> folders, Optional<Path> own) {
        add(folders.stream().flatMap(folder -> builtIn(folder).stream()).toList());
        own.ifPresent(folder -> add(filesIn(folder)));
        checkHooks();
    }

    /** A route on a misspelt hook would never run, and so would approve everything. */
    private void checkHooks() {
        List<RouteDefinition> routes = model().getRouteDefinitions();
        Set<String> called = routes.stream()
                .flatMap(route ->
                        ProcessorDefinitionHelper.filterTypeInOutputs(route.getOutputs(), ToDefinition.class).stream())
                .flatMap(step -> hook(step.getEndpointUri()).stream())
                .collect(Collectors.toCollection(TreeSet::new));
        for (RouteDefinition route : routes) {
            hook(route.getInput().getEndpointUri())
                    .filter(name -> !called.contains(name))
                    .ifPresent(name -> {
                        throw new Problem("Route %s starts from hook:%s, which no route calls. The hooks are: %s."
                                .formatted(route.getId(), name, String.join(", ", called)));
                    });
        }
    }

    private static Optional<String> hook(String uri) {
        return Optional.of(uri)
                .filter(text -> text.startsWith("hook:"))
                .map(text -> text.replaceFirst("^hook:(//)?", ""));
    }

    private Model model() {
        return context.getCamelContextExtension().getContextPlugin(Model.class);
    }

    /** Camel's own scanner would unpack the whole jar, with every library in it, for each folder. */
    private static List<Resource> builtIn(String folder) {
        List<Resource> files = new ArrayList<>();
        try {
            for (var file : new PathMatchingResourcePatternResolver()
                    .getResources("classpath:routes/" + folder + "/*.camel.yaml")) {
                files.add(ResourceHelper.fromBytes(
                        "routes/" + folder + "/" + file.getFilename(), file.getContentAsByteArray()));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return files;
    }

    private void add(List<Resource> files) {
        Map<String, String> fileOf = new HashMap<>();
        Model model = model();
        for (Resource file : files) {
            List<RouteDefinition> before = List.copyOf(model.getRouteDefinitions());
            try {
                PluginHelper.getRoutesLoader(context).loadRoutes(file);
            } catch (Exception e) {
                throw new Problem("Cannot load %s: %s".formatted(file.getLocation(), Problem.describe(e)), e);
            }
            for (RouteDefinition route : model.getRouteDefinitions()) {
                if (before.contains(route)) {
                    continue;
                }
                String twin = route.getId() == null ? null : fileOf.put(route.getId(), file.getLocation());
                if (twin != null) {
                    throw new Problem("Route %s is in both %s and %s. Keep one."
                            .formatted(route.getId(), twin, file.getLocation()));
                }
                if (route.getId() != null
                        && before.stream().anyMatch(earlier -> route.getId().equals(earlier.getId()))) {
                    LOG.info("Route {} in {} replaces the built-in one", route.getId(), file.getLocation());
                }
            }
        }
    }

    /** Names that start with a dot are left out, since a mounted ConfigMap keeps a second copy of each file there. */
    private List<Resource> filesIn(Path folder) {
        if (!Files.isDirectory(folder)) {
            throw new Problem("drover.routes.dir is %s, which is not a folder. Create it, or remove the setting."
                    .formatted(folder));
        }
        List<Resource> files = new ArrayList<>();
        try (Stream<Path> paths = Files.list(folder)) {
            for (Path path : paths.filter(path -> !path.getFileName().toString().startsWith("."))
                    .sorted()
                    .toList()) {
                String name = path.getFileName().toString();
                if (Files.isDirectory(path)) {
                    files.addAll(filesIn(path));
                } else if (ROUTE_FILE.matcher(name).matches()) {
                    files.add(read(path));
                } else if (name.matches(".*\\.ya?ml") && !name.endsWith(Templates.JOB_ENDING)) {
                    LOG.warn("{} is not loaded: the name of a route file ends in .camel.yaml", path);
                }
            }
        } catch (IOException e) {
            throw new Problem("Cannot read the routes in %s: %s".formatted(folder, e), e);
        }
        return files;
    }

    private static Resource read(Path file) throws IOException {
        // Camel picks its parser by the name's ending, and knows only one of the two.
        return ResourceHelper.fromBytes(file.toString().replaceFirst("\\.yml$", ".yaml"), Files.readAllBytes(file));
    }
}
