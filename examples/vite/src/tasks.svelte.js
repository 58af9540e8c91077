export class Tasks {
	all = $state([]);
	left = $derived(this.all.filter((task) => !task.done).length);

	constructor(titles) {
		for (const title of titles) this.add(title);
	}

	add(title) {
		this.all.push({ title, done: false });
	}

	remove(task) {
		this.all = this.all.filter((other) => other !== task);
	}
}
