// Times Lyt against @vue/compiler-dom, on the same templates in the syntax of each.
'use strict';

const { compile } = require('../lib/lyt/index.js');

/** @import { Benchmark, Sampler } from './run.js' */

/** @type {((id: number) => string)[]} `id` varies the names, so that no two templates are equal. */
const SECTION_GENERATORS = [
	(id) => `<div class="container">
	<h1 v-if="showTitle${id}">{{ title }}</h1>
	<ul>
		<li v-each="item in items${id}">{{ item.name }}</li>
	</ul>
	<input v-model="inputValue" />
	<button @click="handleSubmit">Submit</button>
</div>`,
	(id) => `<table class="orders" :class="{ busy: loading${id} }">
	<thead><tr><th>No.</th><th>Customer</th><th>Total</th><th></th></tr></thead>
	<tbody>
		<tr v-each="(order, index) in orders.filter((it) => it.total > ${id})" :key="order.id">
			<td>{{ index + 1 }}</td>
			<td><a :href="'/customers/' + order.customer.id">{{ order.customer.name }}</a></td>
			<td :style="{ color: order.isPaid ? 'green' : 'red' }">{{ format(order.total) }} &euro;</td>
			<td><button type="button" @click.stop="remove(order, $event)">Remove</button></td>
		</tr>
	</tbody>
</table>`,
	(id) => `<Dialog :open="step === ${id}" size="large" @close="step = 0">
	<template #title>Hello, {{ user.name }}</template>
	<template #default="{ close }">
		<form @submit.prevent="save(); close()">
			<label>Name <input v-model="form.name" @keyup.enter="next" required></label>
			<p v-if="errors.length > 1" class="error">{{ errors.length }} errors</p>
			<p v-else-if="errors.length" class="error">{{ errors[0] }}</p>
			<slot v-else name="hint" :form="form">All is well</slot>
		</form>
	</template>
</Dialog>`,
	(id) => `<footer id="footer-${id}">
	<!-- Mostly static. -->
	<nav aria-label="Site"><a href="/about">About</a> <a href="/terms">Terms &amp; conditions</a></nav>
	<p>Orders placed before noon leave on the <em>same day</em>, and all others on the next working day.</p>
	<small>&copy; {{ year }}</small>
</footer>`
];

/** @type {(templateCount: number, sectionCount: number) => string[]} */
function generateTemplates(templateCount, sectionCount) {
	/** @param {number} id */
	const generateSection = (id) => SECTION_GENERATORS[id % SECTION_GENERATORS.length](id);
	return Array.from({ length: templateCount }, (_, firstId) =>
		Array.from({ length: sectionCount }, (_, index) => generateSection(firstId + index)).join('\n')
	);
}

/** @typedef {(template: string) => { code: string, map?: { mappings: string } }} CompileTemplate */

/** @type {(templates: string[], compileTemplate: CompileTemplate) => Sampler} */
const createSampler = (templates, compileTemplate) => (round) => {
	const uniqueTemplates = templates.map((template) => [template, ' '.repeat(round)].join(''));
	const start = performance.now();
	for (const template of uniqueTemplates) {
		const { code, map } = compileTemplate(template);
		if (!code || !map?.mappings) throw new Error('The result of a template has no `code` or `map`');
	}
	return performance.now() - start;
};

/** @returns {Generator<Benchmark>} */
function* createLytBenchmarks() {
	// The production build, which is faster than the development build.
	/** @type {typeof import('@vue/compiler-dom')} */
	const vue = require(require.resolve('@vue/compiler-dom/dist/compiler-dom.cjs.prod.js'));
	for (const { name, templates, optimize } of [
		{ name: 'Lyt, small', templates: generateTemplates(2000, 1), optimize: false },
		{ name: 'Lyt, optimised', templates: generateTemplates(250, 8), optimize: true }
	]) {
		const options = { prefixIdentifiers: true, sourceMap: true, hoistStatic: optimize };
		const vueTemplates = templates.map((template) => template.replaceAll('v-each=', 'v-for='));
		const samplers = {
			svelte: createSampler(vueTemplates, (template) => vue.compile(template, options)),
			'svelte-rs': createSampler(templates, (template) => compile(template, { optimize }))
		};
		const averageLength = Math.round(templates.join('').length / templates.length);
		yield {
			name,
			reference: '@vue/compiler-dom',
			input: `${templates.length} × ${averageLength} B`,
			unit: 'ms',
			samplers
		};
	}
}

module.exports = { createLytBenchmarks };
