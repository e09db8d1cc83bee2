# Files that hold source code among other text, by suffix.
notebooks: [.ipynb]
components: [.vue, .svelte, .astro]
# A server may fill these in before a browser reads them.
pages: [.html, .htm, .xhtml, .ejs, .hbs, .handlebars, .mustache, .njk, .jinja, .jinja2, .j2, .twig, .gohtml, .tmpl]
