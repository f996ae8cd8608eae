# Installs the runtime, its headers, the CMake package and rangegen.pc. The commands install
# themselves. No file holds the prefix, so an installed copy can be moved.
include(CMakePackageConfigHelpers)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/rangegen")
install(TARGETS rangegen_runtime EXPORT rangegen-targets)
install(DIRECTORY include/rangegen TYPE INCLUDE)
install(EXPORT rangegen-targets NAMESPACE rangegen:: DESTINATION "${package_folder}")

# The build folder is laid out as a prefix too, for a parent that export()s from its build tree.
set(built_package "${PROJECT_BINARY_DIR}/${package_folder}")
export(EXPORT rangegen-targets NAMESPACE rangegen:: FILE "${built_package}/rangegen-targets.cmake")
configure_package_config_file(cmake/rangegen-config.cmake.in "${built_package}/rangegen-config.cmake"
    INSTALL_DESTINATION "${package_folder}" PATH_VARS CMAKE_INSTALL_BINDIR
    NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)
write_basic_package_version_file("${built_package}/rangegen-config-version.cmake"
    COMPATIBILITY SameMinorVersion)
foreach(file AddRanges.cmake with-c/CMakeLists.txt)
    configure_file(cmake/${file} "${built_package}/${file}" COPYONLY)
endforeach()
install(DIRECTORY "${built_package}/" DESTINATION "${package_folder}"
        PATTERN "rangegen-targets*" EXCLUDE)

cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX
           BASE_DIRECTORY "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" OUTPUT_VARIABLE pc_prefix)
foreach(folder BINDIR INCLUDEDIR LIBDIR)
    cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_${folder}
               BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}" OUTPUT_VARIABLE pc_${folder})
endforeach()
# Plain `pkg-config --libs` must be enough for the static runtime. nvcc refuses -pthread.
if(BUILD_SHARED_LIBS)
    set(pc_system_libraries "")
else()
    set(pc_system_libraries " -lpthread -ldl")
endif()
# The library's name depends on the configuration if there is a CMAKE_DEBUG_POSTFIX.
configure_file(cmake/rangegen.pc.in package/rangegen.pc.in @ONLY)
file(GENERATE OUTPUT "package/$<CONFIG>/rangegen.pc" INPUT "${PROJECT_BINARY_DIR}/package/rangegen.pc.in")
install(FILES "${PROJECT_BINARY_DIR}/package/$<CONFIG>/rangegen.pc"
        DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
