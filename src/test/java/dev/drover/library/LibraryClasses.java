package dev.drover.library;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Works out which classes the library's plug-in can reach. */
public final class LibraryClasses {
    private LibraryClasses() {}

    /** Returns the names of the reachable classes. Only the dependencies of the given classes are followed. */
    public static Set<String> neededIn(JavaClasses classes) {
        Set<String> needed = new TreeSet<>();
        Deque<JavaClass> remaining = new ArrayDeque<>(List.of(classes.get(DroverPlugin.class)));
        while (!remaining.isEmpty()) {
            JavaClass type = remaining.remove();
            if (needed.add(type.getName()) && classes.contain(type.getName())) {
                type.getDirectDependenciesFromSelf()
                        .forEach(dependency ->
                                remaining.add(dependency.getTargetClass().getBaseComponentType()));
            }
        }
        return needed;
    }
}
