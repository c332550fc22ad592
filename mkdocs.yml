site_name: Soterion
strict: true
theme:
  name: readthedocs
  highlightjs: false # It would be fetched from a CDN.
extra_css: [manual.css]
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn
nav:
  - Home: index.md
  - Guide:
      - guide/start.md
      - guide/players.md
      - guide/characters.md
      - guide/checks.md
      - guide/fights.md
      - guide/maps.md
      - guide/preparing-maps.md
      - guide/scenes.md
      - guide/town.md
      - guide/journal.md
      - guide/content.md
      - guide/forecast.md
      - guide/evenings.md
  - Hosting:
      - hosting/backups.md
      - hosting/links.md
      - hosting/remote.md
      - hosting/platforms.md
  - Programming:
      - programming/library.md
      - programming/api.md
      - programming/scenarios.md
      - programming/terminal.md
      - programming/architecture.md
  - Reference:
      - reference/glossary.md
      - reference/rules.md
      - reference/map-rules.md
      - reference/permissions.md
      - reference/screens.md
      - reference/forecast.md
      - reference/forecast-accuracy.md
      - reference/commands.md
      - reference/files.md
      - reference/packs.md
      - reference/abilities.md
      - reference/markdown.md
      - reference/map-files.md
      - reference/exports.md
      - reference/limits.md
