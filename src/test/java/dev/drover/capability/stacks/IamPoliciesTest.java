package dev.drover.capability.stacks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.cloudformation.model.AwsTarget;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.sandbox.Tools;
import dev.drover.sandbox.installed.InstalledTools;
import dev.drover.testing.Fixtures;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;

/** Checks the policies in {@code deploy/} against AWS's lists of actions, and Drover's domains against botocore's. */
class IamPoliciesTest {
    /** The actions on data, replicas and metadata tables, which no built-in template leads to. */
    private static final String NOT_NEEDED =
            ".*(Item|Query|Scan|Replica|Import|ImportTable|Object|ObjectAcl)$|.*(Create|Update|Delete)BucketMetadata.*";

    private final KubeObject known =
            read(InstalledTools.pythonPackage("cfnlint").resolve("data/AdditionalSpecs/Policies.json"));
    private final KubeObject handlers =
            Fixtures.object(Files.readString(Tools.project("src/test/resources/aws/handler-actions.yaml")));

    IamPoliciesTest() throws IOException {}

    @Test
    void everyActionExists() throws IOException {
        assertThat(actionsOf("iam-policy.json")).allMatch(this::exists);
        assertThat(actionsOf("service-role-policy.json")).allMatch(this::exists);
    }

    @Test
    void theServiceRoleCoversTheHandlersOfEveryBuiltInTemplateAndDroversRoleTheirReads() throws IOException {
        List<String> types = new ArrayList<>();
        for (File file :
                FileUtils.listFiles(Tools.project("routes/stacks").toFile(), new String[] {"template.yaml"}, false)) {
            Fixtures.object(Files.readString(file.toPath()))
                    .object("Resources")
                    .values()
                    .forEach(resource ->
                            types.add(Json.object(resource).get("Type").toString()));
        }

        assertThat(handlers.keySet()).hasSameElementsAs(types);
        assertThat(actionsOf("service-role-policy.json"))
                .containsAll(needed("read"))
                .containsAll(needed("write"))
                .noneMatch(action -> action.matches(NOT_NEEDED));
        assertThat(actionsOf("iam-policy.json")).containsAll(needed("read"));
    }

    @Test
    void everyRegionHasTheDomainOfItsPartition() throws IOException {
        List<?> partitions =
                Json.array(read(InstalledTools.pythonPackage("botocore").resolve("data/partitions.json"))
                        .get("partitions"));

        assertThat(partitions)
                .hasSizeGreaterThan(3)
                .map(Json::object)
                .map(KubeObject::of)
                .allSatisfy(partition -> assertThat(partition.object("regions").keySet())
                        .filteredOn(region -> !region.endsWith("-global"))
                        .map(AwsTarget::domainOf)
                        .containsOnly(partition.text("outputs", "dnsSuffix")));
    }

    /** Some schemas name API calls for which IAM has no action of that name. */
    private List<String> needed(String handler) {
        return handlers.keySet().stream()
                .flatMap(type -> Json.array(handlers.at(type, handler)).stream())
                .map(String::valueOf)
                .filter(action -> exists(action) && !action.matches(NOT_NEEDED))
                .toList();
    }

    private boolean exists(String action) {
        String[] parts = action.toLowerCase(Locale.ROOT).split(":", 2);
        return known.at(parts[0], "Actions", parts[1]) != null;
    }

    private static List<String> actionsOf(String policy) throws IOException {
        return Json.array(read(Tools.project("deploy/" + policy)).get("Statement")).stream()
                .map(statement -> Json.object(statement).get("Action"))
                .flatMap(action -> action instanceof List<?> list ? list.stream() : Stream.of(action))
                .map(String::valueOf)
                .toList();
    }

    private static KubeObject read(Path file) throws IOException {
        return KubeObject.of(Json.object(Json.parse(Files.readString(file))));
    }
}
