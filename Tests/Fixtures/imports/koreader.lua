-- A KOReader sidecar.
return {
    ["annotations"] = {
        [1] = {
            ["datetime"] = "2026-01-02 03:04:05",
            ["drawer"] = "lighten",
            ["note"] = "Où?",
            ["pageno"] = 14,
            ["text"] = "Première ligne\
deuxième ligne",
        },
    },
    ["doc_props"] = {
        ["authors"] = "Victor Hugo",
        ["title"] = "Les Misérables",
    },
}
