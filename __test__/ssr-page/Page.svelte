<script>
	import { Accordion, Checkbox, Progress } from 'bits-ui';
	import { Alert, Badge, Button, Card, Heading, Input } from 'flowbite-svelte';

	let { title, questions } = $props();
</script>

<svelte:head>
	<title>{title}</title>
</svelte:head>

<Card>
	<Heading tag="h1">{title} <Badge>{questions.length}</Badge></Heading>
	<Accordion.Root type="single" value={questions[0]}>
		{#each questions as question (question)}
			<Accordion.Item value={question}>
				<Accordion.Header><Accordion.Trigger>{question}</Accordion.Trigger></Accordion.Header>
				<Accordion.Content><Alert>No answer yet.</Alert></Accordion.Content>
			</Accordion.Item>
		{/each}
	</Accordion.Root>
	<Progress.Root value={40} />
	<p><Checkbox.Root checked /> <Input value="Ask" /> <Button>Send</Button></p>
</Card>

<style>
	p {
		margin: 0;
	}
</style>
